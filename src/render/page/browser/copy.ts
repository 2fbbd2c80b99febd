import { button, partOf } from './dom.js'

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
    const label = (text: string): void => {
      control.textContent = text
      control.ariaLabel = `${text} ${command.textContent}`
    }
    const control = button('', () => {
      // Safari gives a clicked button no focus, and so it would never lose it.
      control.focus()
      void copy(command).then((outcome) => {
        label(outcome)
        announcer.textContent = outcome
      })
    })
    control.addEventListener('blur', () => {
      label('Copy')
      announcer.textContent = ''
    })
    label('Copy')
    command.after(control)
  }
}
