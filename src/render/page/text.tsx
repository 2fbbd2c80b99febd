import type { ComponentChildren, VNode } from 'preact'
import type { Day } from '../../lib/dates.js'
import { inlines, type Inline, type Phrase } from '../../lib/markdown/nodes.js'

/** The only way in which an address from a report becomes a link. */
export function Link({ to, children }: { to?: string; children: ComponentChildren }): VNode {
  return to !== undefined && /^https?:\/\//i.test(to) ? <a href={to}>{children}</a> : <>{children}</>
}

function inlineOf(node: Inline): ComponentChildren {
  if (node.type === 'inlineCode') return <code>{node.value}</code>
  if (!('children' in node)) return 'value' in node ? node.value : ' '
  const inner = node.children.map(inlineOf)
  if (node.type === 'link') return <Link to={node.url}>{inner}</Link>
  return node.type === 'strong' ? <strong>{inner}</strong> : inner
}

/** In a string, backticks mark code, and nothing else has a meaning. */
export function Words({ of }: { of: Phrase }): VNode {
  return <>{inlines(of).map(inlineOf)}</>
}

const NUMBERS = new Intl.NumberFormat('en')

export function figure(count: number): string {
  return NUMBERS.format(count)
}

/** As in `1,200 repositories`. */
export function counted(count: number, singular: string, several = `${singular}s`): string {
  return `${figure(count)} ${count === 1 ? singular : several}`
}

// Our own, because the names that `Intl` gives differ between releases of Node.
const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec']

export function monthName(day: Day): string {
  return MONTHS[Number(day.slice(5, 7)) - 1] ?? ''
}

/** As in `5 Mar`. */
export function shortDay(day: Day): string {
  return `${Number(day.slice(8))} ${monthName(day)}`
}

export function longDay(day: Day): string {
  return `${shortDay(day)} ${day.slice(0, 4)}`
}
