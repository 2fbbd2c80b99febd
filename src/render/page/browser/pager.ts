import { addCopyButtons } from './copy.js'
import { partOf } from './dom.js'

const MORE = 100

function figure(count: number): string {
  return count.toLocaleString('en')
}

interface Paging {
  card: Element
  /** The parent of the rows. */
  list: Element
  total: number
  first: number
}

/** Gives the function that shows some rows. Only the first are in the document, so thousands cost no layout. */
export function pager({ card, list, total, first }: Paging): (rows: readonly HTMLElement[]) => void {
  const more = partOf(card, '.more', HTMLButtonElement)
  let waiting: HTMLElement[] = []
  const add = (count: number): HTMLElement[] => {
    const added = waiting.splice(0, count)
    list.append(...added)
    addCopyButtons(list)
    more.hidden = waiting.length === 0
    more.textContent = `Show ${Math.min(MORE, waiting.length)} more`
    return added
  }
  more.addEventListener('click', () => {
    const [next] = add(MORE)
    // The keyboard goes on from the first new row, even when the button is gone.
    next?.setAttribute('tabindex', '-1')
    next?.focus({ preventScroll: true })
  })
  return (rows) => {
    waiting = [...rows]
    list.replaceChildren()
    add(first)
    partOf(card, '.none', HTMLElement).hidden = rows.length > 0
    partOf(card, 'output', HTMLOutputElement).value =
      rows.length === total ? `${figure(total)} in all` : `${figure(rows.length)} of ${figure(total)}`
  }
}

/** Whether a text, in lower case, has every word of a search. */
export function matcher(search: string): (text: string) => boolean {
  const words = search.toLowerCase().split(/\s+/)
  return (text) => words.every((word) => text.includes(word))
}
