// All that the page says is there without this script, which adds copying, sorting, searching and filtering.
import { addCopyButtons } from './copy.js'
import { filterQueue } from './queue.js'
import { sortTable } from './table.js'

const table = document.getElementById('table')
const items = document.getElementById('items')
if (table) sortTable(table)
if (items) filterQueue(items)
addCopyButtons(document.body)
