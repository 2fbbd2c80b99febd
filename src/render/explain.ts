import type { Finding } from '../core/finding.js'
import { citeEvidence, citeFinding, fileLink, type RepositoryLinks } from '../core/links.js'
import type { Rule } from '../core/rule.js'
import { code, heading, item, joined, list, paragraph, section, strong, type Contents } from '../lib/markdown/nodes.js'
import { addsSomething } from './findings.js'
import { ownersOf, type Todo } from './queue.js'
import { ruleText } from './rule-text.js'

export function ruleExplanation(name: string, rule: Rule): Contents {
  return [
    heading(3, code(name)),
    ruleText(rule),
    paragraph('To turn it off, put ', code(`rules: { ${name}: off }`), ' in `.github/decay-radar.yml`.'),
  ]
}

function evidenceOf(links: RepositoryLinks, members: readonly Finding[]): Contents {
  const [only] = members
  if (only && members.length === 1) return list(only.evidence.map((entry) => citeEvidence(links, entry)))
  return list(
    members.map((member) =>
      item(
        [citeFinding(links, member), ' [', code(member.id), ']'],
        list(
          member.evidence.filter((entry) => addsSomething(member, entry)).map((entry) => citeEvidence(links, entry)),
        ),
      ),
    ),
  )
}

function waysToAnswer({ id, next = [], members }: Todo, rule: Rule | undefined): Contents {
  const isListed = rule === undefined || members.some(({ queued }) => queued)
  const ignored = members.length > 1 ? 'each id above' : code(id)
  return list([
    rule?.answer,
    ...next.map(({ when = 'Run', command }) => [`${when} `, code(command)]),
    isListed && [
      'In the live issue, tick its box, or comment ',
      code(`/radar snooze ${id} 30d`),
      ' or ',
      code(`/radar dismiss ${id} <reason>`),
    ],
    members.length > 0 && [
      'To set it aside for good, list ',
      ignored,
      ' under `ignore:` in `.github/decay-radar.yml`.',
    ],
  ])
}

/** A finding or a group, with all its evidence, why it matters and each way to answer. */
export function itemExplanation(todo: Todo, rule: Rule | undefined, links: RepositoryLinks): Contents {
  const { id, message, severity, members } = todo
  const [first] = members
  const facts = [
    members.length === 1 && first?.path !== undefined && fileLink(links, first.path, first.line),
    joined(ownersOf(todo).map(code)),
    todo.rule !== undefined && ['rule ', code(todo.rule)],
    severity,
    ['id ', code(id)],
  ]
  return [
    paragraph(strong(message)),
    paragraph(joined(facts, ' · ')),
    section(3, 'Evidence', evidenceOf(links, members)),
    section(3, 'Why it matters', rule && paragraph(`${rule.summary} ${rule.why}`)),
    section(3, 'Ways to answer', waysToAnswer(todo, rule)),
  ]
}
