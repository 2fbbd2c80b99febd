import { bindForm, choose, chosen, follow } from './address.js'
import { button, partOf } from './dom.js'
import { matcher, pager } from './pager.js'

const ALPHABET = new Intl.Collator('en', { numeric: true })

/** In the address, `sort=name` is ascending and `sort=-name` descending. */
export function sortTable(card: Element): void {
  const list = partOf(card, 'tbody', HTMLTableSectionElement)
  const rows = Array.from(list.rows, (row) => ({ row, keys: Array.from(row.cells, (cell) => cell.dataset.key ?? '') }))
  const headers = [...card.querySelectorAll<HTMLElement>('[data-sort]')]
  const asWritten = partOf(card, '[aria-sort]', HTMLElement)
  const show = pager({ card, list, total: rows.length, first: 10 })
  // With a few rows at a time, the table needs no scrolling of its own.
  partOf(card, '.scroll', HTMLElement).replaceWith(partOf(card, 'table', HTMLElement))

  for (const header of headers) {
    const { sort = '', text } = header.dataset
    const turn = (): void => {
      const descends = header.ariaSort ? header.ariaSort === 'ascending' : text === undefined
      choose({ sort: descends ? `-${sort}` : sort })
    }
    header.replaceChildren(button(header.textContent, turn))
  }
  bindForm(partOf(card, 'form', HTMLFormElement))
  follow(['find', 'sort'], () => {
    const order = chosen('sort')
    const named = headers.find(({ dataset }) => dataset.sort === order.replace(/^-/, ''))
    const sign = !named || order.startsWith('-') ? -1 : 1
    const column = headers.indexOf(named ?? asWritten)
    for (const [at, header] of headers.entries())
      header.ariaSort = at === column ? (sign > 0 ? 'ascending' : 'descending') : null
    const matches = matcher(chosen('find'))
    const kept = rows
      .filter(({ keys: [name = ''] }) => matches(name.toLowerCase()))
      .sort((a, b) => sign * ALPHABET.compare(a.keys[column] ?? '', b.keys[column] ?? ''))
    show(kept.map(({ row }) => row))
  })
}
