import type { Colours } from './terminal.js'

/** What a terminal can do. */
export interface Screen {
  paint: Colours
  /** Breaks text at spaces, to fit beside a margin. No word is broken, nor anything made `unbroken`. */
  wrap: (text: string, margin: number) => string[]
  /** The rows that a line takes, where the terminal itself has to fold it. */
  rows: (line: string) => number
  link: (text: string, url: string) => string
  /** A link to a file of the checkout. */
  linkFile: (text: string, path: string) => string
}

/** A noncharacter, so no text means anything by it. */
const GLUE = '\ufdd0'

/** For a command, which must stay whole to be copied. Only `wrap` may be given the result. */
export function unbroken(text: string): string {
  return text.replaceAll(' ', GLUE)
}

export function withSpaces(text: string): string {
  return text.replaceAll(GLUE, ' ')
}

/** A pipe or a file: no width, and no links. */
export function plainScreen(paint: Colours): Screen {
  return { paint, wrap: (text) => [withSpaces(text)], rows: () => 1, link: (text) => text, linkFile: (text) => text }
}
