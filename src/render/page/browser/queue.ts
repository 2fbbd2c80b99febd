import { bindForm, choose, chosen, follow } from './address.js'
import { partOf } from './dom.js'
import { matcher, pager } from './pager.js'

const CLEARED = { q: '', kind: '', repository: '', owner: '', new: '' }
const NAMES = Object.keys(CLEARED)

export function filterQueue(card: Element): void {
  const form = partOf(card, 'form', HTMLFormElement)
  const list = partOf(card, '.todos', HTMLElement)
  const items = Array.from(card.querySelectorAll<HTMLElement>('.todos > li'), (row) => {
    const { kind, repository, owner = '', new: isNew } = row.dataset
    return { row, kind, repository, owners: owner.split(' '), isNew, text: row.textContent.toLowerCase() }
  })
  card.querySelector('.rest')?.remove()
  const show = pager({ card, list, total: items.length, first: 20 })

  bindForm(form)
  follow(NAMES, () => {
    const [kind, repository, owner, onlyNew] = [chosen('kind'), chosen('repository'), chosen('owner'), chosen('new')]
    const matches = matcher(chosen('q'))
    const kept = items.filter(
      (item) =>
        (!kind || item.kind === kind) &&
        (!repository || item.repository === repository) &&
        (!owner || item.owners.includes(owner)) &&
        (!onlyNew || item.isNew) &&
        matches(item.text),
    )
    show(kept.map(({ row }) => row))
    partOf(form, '[type=reset]', HTMLElement).hidden = !NAMES.some(chosen)
  })
  form.addEventListener('reset', (event) => {
    event.preventDefault()
    choose(CLEARED)
    partOf(form, 'input', HTMLElement).focus()
  })
  document.addEventListener('click', (event) => {
    const filter = event.target instanceof HTMLElement ? event.target.dataset.filter : undefined
    if (filter === undefined) return
    event.preventDefault()
    choose({ ...CLEARED, ...Object.fromEntries(new URLSearchParams(filter)) })
    const heading = partOf(document.body, '#queue-title', HTMLElement)
    heading.tabIndex = -1
    heading.focus()
    heading.scrollIntoView()
  })
}
