/** An element that the page always has. */
export function partOf<T extends Element>(root: Element, selector: string, type: new () => T): T {
  const element = root.querySelector(selector)
  if (!(element instanceof type)) throw new Error(`The page lacks ${selector}.`)
  return element
}

export function button(label: string, onClick: () => void): HTMLButtonElement {
  const element = Object.assign(document.createElement('button'), { type: 'button', textContent: label })
  element.addEventListener('click', onClick)
  return element
}
