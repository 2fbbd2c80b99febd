import { button, partOf } from './dom.js'

const SHOWN_MS = 2000

async function copy(command: Element): Promise<string> {
  try {
    await navigator.clipboard.writeText(command.textContent)
    return 'Copied'
  } catch {
    // A page served without HTTPS has no clipboard.
    getSelection()?.selectAllChildren(command)
    return 'Selected'
  }
}

export function addCopyButtons(root: Element): void {
  const announcer = partOf(document.body, '#announcer', HTMLElement)
  for (const command of root.querySelectorAll('kbd:last-child')) {
    const control = button('Copy', () => {
      void copy(command).then((outcome) => {
        control.textContent = announcer.textContent = outcome
        setTimeout(() => {
          control.textContent = 'Copy'
          announcer.textContent = ''
        }, SHOWN_MS)
      })
    })
    control.ariaLabel = `Copy ${command.textContent}`
    command.after(control)
  }
}
