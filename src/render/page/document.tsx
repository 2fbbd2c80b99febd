import { createHash } from 'node:crypto'
import type { ComponentChildren, VNode } from 'preact'
import { renderToString } from 'preact-render-to-string'
import { VERSION } from '../../core/version.js'
import { printable } from '../terminal.js'
import script from './browser/main.ts?inline'
import styles from './styles/page.css?inline'

function Logo(): VNode {
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      viewBox="0 0 24 24"
      fill="none"
      stroke="#14917f"
      stroke-width="2"
      stroke-linecap="round"
      aria-hidden="true"
    >
      <path d="M19 5a10 10 0 1 0 3 7M15.5 8.5A5 5 0 1 0 17 12M12 12l8-8" />
    </svg>
  )
}

function hashOf(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`
}

/** Only our own script and styles run, and nothing is fetched. */
const POLICY = [
  "default-src 'none'",
  `script-src ${hashOf(script)}`,
  `style-src ${hashOf(styles)}`,
  'img-src data:',
  "base-uri 'none'",
  "form-action 'none'",
].join('; ')

export interface Page {
  /** What it is about, for the browser's tab. */
  name: string
  sections: readonly { id: string; title: string }[]
  body: ComponentChildren
}

/** One file. Its script and styles are the only text that is not escaped. */
export function pageText({ name, sections, body }: Page): string {
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="referrer" content="no-referrer" />
        <meta http-equiv="x-dns-prefetch-control" content="off" />
        <title>{name} · Decay Radar</title>
        {/* Without an icon of its own, a served page asks for one. */}
        <link rel="icon" href={`data:image/svg+xml,${encodeURIComponent(renderToString(<Logo />))}`} />
        <style dangerouslySetInnerHTML={{ __html: styles }} />
      </head>
      <body>
        <a class="skip" href="#queue">
          Skip to the things to do
        </a>
        <header class="bar">
          <span class="brand">
            <Logo /> Decay Radar
          </span>
          <nav aria-label="Sections">
            {sections.map(({ id, title }) => (
              <a href={`#${id}`}>{title}</a>
            ))}
          </nav>
        </header>
        <main>{body}</main>
        <footer>
          Decay Radar {VERSION} finds where a repository’s decisions, lessons and guides have gone stale. It proposes; a
          person decides.
        </footer>
        <p id="announcer" class="unseen" role="status" />
        <script dangerouslySetInnerHTML={{ __html: script }} />
      </body>
    </html>
  )
  // `printable` drops the characters that reorder text on screen, or that a terminal would obey.
  return `<!doctype html>\n${printable(renderToString(page))}\n`
}
