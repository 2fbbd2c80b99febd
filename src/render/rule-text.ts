import { uniqBy, upperFirst } from 'es-toolkit'
import { COMMON_RULES } from '../core/common-rules.js'
import type { Rule } from '../core/rule.js'
import { FEATURES } from '../features/index.js'
import { code, heading, list, paragraph, section, strong, type Contents } from '../lib/markdown/nodes.js'

// One text for `explain`, SARIF's help and docs/rules.md.

function severityText({ severity, queued, varies, signal }: Rule): string {
  const attention = signal === 'pull-request' ? ', which opens a comment' : ', in the queue'
  const usual = `${upperFirst(severity)}${queued && severity === 'notice' ? attention : ''}.`
  if (varies === undefined) return usual
  const exceptions = upperFirst(varies).replace(/\.?$/, '.')
  return varies.toLowerCase().includes(severity) ? exceptions : `${usual} ${exceptions}`
}

/** What follows a rule's summary. */
export function ruleFacts(rule: Rule): [label: string, text: string][] {
  return [
    ['Why it matters', rule.why],
    ['How to answer', rule.answer],
    ['Severity', severityText(rule)],
  ]
}

export function ruleText(rule: Rule): Contents {
  return [paragraph(rule.summary), list(ruleFacts(rule).map(([label, text]) => [strong(`${label}:`), ' ', text]))]
}

/** Every rule, under the first feature that declares it. Those that only a pull request hears come last. */
export function rulesReference(): Contents {
  const all = uniqBy(
    [...FEATURES, { name: '', rules: COMMON_RULES }].flatMap(({ name: feature, rules }) =>
      Object.entries<Rule>(rules).map(([name, rule]) => ({
        name,
        rule,
        part: rule.signal === 'pull-request' ? 'pull requests' : feature,
      })),
    ),
    ({ name }) => name,
  )
  return [...FEATURES.map(({ name }) => name), 'pull requests'].map((title) =>
    section(
      2,
      upperFirst(title),
      all.filter(({ part }) => part === title).map(({ name, rule }) => [heading(3, code(name)), ruleText(rule)]),
    ),
  )
}
