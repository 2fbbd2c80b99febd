import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { plainScreen, withSpaces, type Screen } from '../render/screen.js'
import type { Colours } from '../render/terminal.js'

const NARROWEST = 20

async function wrapping(width: number): Promise<Pick<Screen, 'wrap' | 'rows'>> {
  const [{ default: wrapAnsi }, { default: stringWidth }] = await Promise.all([
    import('wrap-ansi'),
    import('string-width'),
  ])
  return {
    wrap: (text, margin) => withSpaces(wrapAnsi(text, Math.max(width - margin, NARROWEST))).split('\n'),
    rows: (line) => Math.max(Math.ceil(stringWidth(line) / width), 1),
  }
}

async function linking(root: string | undefined): Promise<Partial<Screen>> {
  if (!(await import('supports-hyperlinks')).createSupportsHyperlinks(process.stdout)) return {}
  const { link } = await import('ansi-escapes')
  return {
    link,
    linkFile: (text, path) => (root === undefined ? text : link(text, pathToFileURL(join(root, path)).href)),
  }
}

/** The libraries load only for a terminal, or where `COLUMNS` or `FORCE_HYPERLINK` asks for them. */
export async function openScreen(paint: Colours, root?: string): Promise<Screen> {
  const { isTTY, columns } = process.stdout
  const width = (isTTY && columns) || Number(process.env.COLUMNS)
  return {
    ...plainScreen(paint),
    ...(width > 0 && (await wrapping(width))),
    ...((isTTY || process.env.FORCE_HYPERLINK) && (await linking(root))),
  }
}
