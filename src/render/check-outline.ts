import { partition, uniq } from 'es-toolkit'
import { isQueued, type Finding } from '../core/finding.js'
import { queueItems, type QueueItem } from '../core/queue.js'
import { wasMissed, wasUnread } from '../core/signal.js'
import { ruleOf, RULES, type Report } from '../features/index.js'
import { groupBy } from '../lib/collections.js'
import { listed, plural } from '../lib/words.js'

/** What a change is told, in the order in which a comment and a terminal tell it. */
export interface CheckOutline {
  verdict: string
  /** The one command or suggestion that settles it. */
  advice?: string
  /** Warnings and errors. */
  problems: QueueItem[]
  /** Notices that are worth a comment. */
  pointers: QueueItem[]
  background: QueueItem[]
}

type Opening = Pick<CheckOutline, 'verdict' | 'advice'>

const MOST_CLAUSES = 2

function adviceOn(problems: readonly Finding[], { check }: Report): string {
  const mended = new Set(check?.mend?.findings)
  const [fixable, rest] = partition(problems, ({ id }) => mended.has(id))
  const command = `\`${check?.mend?.command ?? ''}\``
  if (rest.length === 0) return `Run ${command}.`
  if (fixable.length > 0)
    return `Run ${command}. That mends ${plural(fixable.length, 'citation')}; see below for the rest.`
  const [step, otherStep] = rest.length === 1 ? (rest[0]?.next ?? []) : []
  if (step && !step.when && !otherStep) return `Run \`${step.command}\`.`
  const [advice, otherAdvice] = uniq(rest.map((finding) => ruleOf(finding).verdict?.advice ?? ''))
  if (advice && otherAdvice === undefined) return advice
  return rest.length === 1 ? ruleOf(rest[0] as Finding).answer : 'Each item says what settles it.'
}

function whatItDoes(problems: readonly Finding[]): string {
  const named = [...groupBy(problems, (finding) => ruleOf(finding).verdict)]
    .flatMap(([verdict, { length }]) => (verdict ? { clause: verdict.does(length), length } : []))
    .slice(0, MOST_CLAUSES)
  const others = named.reduce((left, { length }) => left - length, problems.length)
  const noun = named.length > 0 ? 'other thing' : 'thing'
  return listed([...named.map(({ clause }) => clause), ...(others > 0 ? [`has ${plural(others, noun)} to fix`] : [])])
}

function pointerOpening(subject: string, pointers: readonly Finding[]): Opening {
  const count = (rule: string): number => pointers.filter((finding) => finding.rule === rule).length
  const [records, governing] = [count('record-changed'), count('decision-governs')]
  const clauses = [
    ...(records > 0 ? [`changes ${plural(records, 'decision record')}`] : []),
    ...(governing > 0 ? [`falls under ${plural(governing, 'decision')}`] : []),
  ]
  if (clauses.length === 0) return { verdict: `${subject} has ${plural(pointers.length, 'note')} worth reading.` }
  return {
    verdict: `${subject} ${listed(clauses)}.`,
    advice: governing > 0 ? `Check the change against ${governing > 1 ? 'them' : 'it'}.` : undefined,
  }
}

function opening(report: Report, name: string, problems: Finding[], pointers: Finding[]): Opening {
  const subject = `This ${name}`
  if (problems.length > 0) return { verdict: `${subject} ${whatItDoes(problems)}.`, advice: adviceOn(problems, report) }
  if (pointers.length > 0) return pointerOpening(subject, pointers)
  const isPartial = report.signals.some(wasMissed) || report.skipped.some(wasUnread)
  return {
    verdict: isPartial
      ? `Decay Radar found nothing to fix in this ${name}, but could not check all of it.`
      : `Nothing to fix in this ${name}.`,
  }
}

/** `name` is what the reader calls the change, such as `pull request`. */
export function checkOutline(report: Report, name: string): CheckOutline {
  const ids = new Set<unknown>(report.findings.map(({ id }) => id))
  const news = report.findings.filter(({ data }) => !ids.has(data?.saidBy))
  const [queued, background] = partition(news, isQueued)
  const [pointers, problems] = partition(queued, ({ severity }) => severity === 'notice')
  return {
    ...opening(report, report.check?.isStaged ? 'commit' : name, problems, pointers),
    problems: queueItems(problems, RULES),
    pointers: queueItems(pointers, RULES),
    background: queueItems(background, RULES),
  }
}

/** The item's own commands, unless the verdict has given the one that ends it. */
export function nextSteps({ next = [], members }: QueueItem, { check }: Report, advice = ''): string[] {
  if (members.every(({ id }) => check?.mend?.findings.includes(id))) return []
  return next
    .filter(({ command }) => !advice.includes(`\`${command}\``))
    .map(({ when, command }) => `${when === undefined ? '' : `${when} `}\`${command}\``)
}
