// The address's query is the only state, so that a view can be shared, reloaded and gone back to.
const views: (() => void)[] = []

function showAll(): void {
  for (const show of views) show()
}

addEventListener('popstate', showAll)

export function chosen(name: string): string {
  return new URLSearchParams(location.search).get(name) ?? ''
}

/** Calls `show` now, and whenever one of these names gets another value. */
export function follow(names: readonly string[], show: () => void): void {
  let last: string | undefined
  const view = (): void => {
    const state = JSON.stringify(names.map(chosen))
    if (state !== last) show()
    last = state
  }
  views.push(view)
  view()
}

/** An empty value takes its name out. A keystroke makes no entry in the history. */
export function choose(values: Record<string, string>, { isTyping = false } = {}): void {
  const address = new URL(location.href)
  for (const [name, value] of Object.entries(values)) {
    if (value === '') address.searchParams.delete(name)
    else address.searchParams.set(name, value)
  }
  history[isTyping ? 'replaceState' : 'pushState'](null, '', address)
  showAll()
}

/** Shows a form, and keeps its fields and the address the same. */
export function bindForm(form: HTMLFormElement): void {
  form.hidden = false
  form.addEventListener('submit', (event) => {
    event.preventDefault()
  })
  for (const field of form.querySelectorAll<HTMLInputElement | HTMLSelectElement>('[name]')) {
    const { name, type } = field
    const box = field instanceof HTMLInputElement && type === 'checkbox' ? field : undefined
    field.addEventListener('input', () => {
      choose({ [name]: box?.checked === false ? '' : field.value }, { isTyping: type === 'search' })
    })
    follow([name], () => {
      const value = chosen(name)
      if (box) box.checked = value !== ''
      else if (field.value !== value) field.value = value
      // An old link may name what is no longer in the page. The form must still show what it filters by.
      if (field instanceof HTMLSelectElement && field.value !== value) field.add(new Option(value, value, false, true))
    })
  }
}
