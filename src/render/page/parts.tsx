import type { ComponentChildren, VNode } from 'preact'
import type { NextStep } from '../../core/finding.js'
import type { Phrase } from '../../lib/markdown/nodes.js'
import { figure, Words } from './text.js'

interface Parent {
  children?: ComponentChildren
}

export function Section(props: Parent & { id: string; title: string; caption?: Phrase }): VNode {
  const { id, title, caption, children } = props
  return (
    <section id={id} aria-labelledby={`${id}-title`}>
      <h2 id={`${id}-title`}>{title}</h2>
      {caption && (
        <p class="caption">
          <Words of={caption} />
        </p>
      )}
      {children}
    </section>
  )
}

export function Fold({ summary, children }: Parent & { summary: string }): VNode {
  return (
    <details>
      <summary>{summary}</summary>
      {children}
    </details>
  )
}

/** The first few, and the rest in a fold. */
export function Some<T>(props: { of: readonly T[]; most: number; children: (some: readonly T[]) => VNode }): VNode {
  const { of: all, most, children: show } = props
  if (all.length <= most + 1) return show(all)
  return (
    <>
      {show(all.slice(0, most))}
      <details class="rest">
        <summary>{figure(all.length - most)} more</summary>
        {show(all.slice(most))}
      </details>
    </>
  )
}

export function Lines({ of, most = 8 }: { of: readonly Phrase[]; most?: number }): VNode {
  return (
    <Some of={of} most={most}>
      {(lines) => (
        <ul class="lines">
          {lines.map((line) => (
            <li>
              <Words of={line} />
            </li>
          ))}
        </ul>
      )}
    </Some>
  )
}

/** The page's script gives it a button that copies it. */
export function Command({ when, command }: NextStep): VNode {
  return (
    <p class="step">
      {when !== undefined && <span>{when} </span>}
      <kbd>{command}</kbd>
    </p>
  )
}

export function Empty({ children, isGood }: Parent & { isGood?: boolean }): VNode {
  return <div class={isGood ? 'empty good' : 'empty'}>{children}</div>
}

export type Tone = 'good' | 'warn' | 'bad' | 'plain'

export function Tag({ tone = 'plain', children }: Parent & { tone?: Tone }): VNode {
  return <span class={`tag ${tone}`}>{children}</span>
}

export interface Total {
  count: number
  label: string
  /** The section that says more. */
  id: string
  /** It shows only when the count is above zero. */
  tone?: Tone
}

export function Totals({ of }: { of: readonly Total[] }): VNode {
  return (
    <ul class="totals">
      {of.map(({ count, label, id, tone = 'plain' }) => {
        const text = (
          <>
            <strong>{figure(count)}</strong> {label}
          </>
        )
        return <li class={count > 0 ? tone : 'plain'}>{count > 0 ? <a href={`#${id}`}>{text}</a> : <p>{text}</p>}</li>
      })}
    </ul>
  )
}

/** A share from 0 to 1, beside a figure that says the same. */
export function Bar({ share }: { share: number }): VNode {
  return (
    <svg class="share" aria-hidden="true">
      {share > 0 && <rect width={`${Math.max(share * 100, 2).toFixed(1)}%`} height="100%" rx="3" />}
    </svg>
  )
}
