import { isQueued } from '../../core/finding.js'
import { linksOf } from '../../core/links.js'
import { groupId, queueItems } from '../../core/queue.js'
import { RULE_NAMES, ruleOf, RULES, type Report } from '../../features/index.js'
import { UsageError } from '../../lib/errors.js'
import { nearest } from '../../lib/suggest.js'
import { clipped, listed } from '../../lib/words.js'
import { itemExplanation, ruleExplanation } from '../../render/explain.js'
import { todosOf, type Todo } from '../../render/queue.js'
import { featureSections } from '../../render/sections.js'
import { scan } from '../../scan/scan.js'
import type { SharedOptions } from '../options.js'
import { printResult, rejectSarif } from '../output.js'
import { findCheckout, openSources } from '../sources.js'

function ruleData(name: string): object {
  const { severity, varies, summary, why, answer } = ruleOf({ rule: name })
  return { name, severity, varies, summary, why, answer }
}

/** All that has an id: the queue's items, each finding, a group that is down to one member, and what is watched. */
async function explainable(report: Report): Promise<Todo[]> {
  const alone = report.findings.map((finding) => ({ ...finding, members: [finding] }))
  const lesserGroups = queueItems(
    report.findings.filter((finding) => !isQueued(finding)),
    RULES,
  )
  const shrunk = alone.flatMap((one) => (one.group === undefined ? [] : { ...one, id: groupId(one.rule, one.group) }))
  const { watching } = await featureSections(report)
  const watched = watching.map((entry) => ({ ...entry, rule: 'radar-target', members: [] }))
  return [...todosOf(report), ...alone, ...lesserGroups, ...shrunk, ...watched]
}

function notFound(name: string, report: Report, known: readonly Todo[]): UsageError {
  const aside = report.ignored?.find(({ id }) => id.toLowerCase() === name.toLowerCase())
  if (aside)
    return new UsageError(`${aside.id} is set aside by ${aside.by}. For its rule: decay-radar explain ${aside.rule}`)
  // A record's number or a path is easily taken for an id.
  const about = report.findings.filter(({ path, data }) => path === name || data?.id === name.toUpperCase())
  const near = nearest(name, [...RULE_NAMES, ...known.map(({ id }) => id)])
  const meant =
    about.length > 0
      ? listed(
          about.map(({ id }) => id),
          5,
        )
      : near
  const hint = meant === undefined ? '`decay-radar scan --full` lists every id.' : `Did you mean ${meant}?`
  return new UsageError(`"${clipped(name, 80)}" is no rule, and no finding has that id now. ${hint}`)
}

export async function runExplain(options: SharedOptions, typed: string): Promise<void> {
  rejectSarif(options)
  // As copied from the queue, in its brackets.
  const name = typed.replace(/^[\s[`]+|[\s\]`]+$/g, '')
  const rule = RULE_NAMES.find((known) => known === name.toLowerCase())
  if (rule)
    return printResult(options, { schemaVersion: 1, rule: ruleData(rule) }, ruleExplanation(rule, ruleOf({ rule })))

  const report = await scan(await openSources(options, await findCheckout(options)))
  const known = await explainable(report)
  const todo = known.find(({ id }) => id.toLowerCase() === name.toLowerCase())
  if (!todo) throw notFound(name, report, known)
  const { id, message, next, members } = todo
  await printResult(
    options,
    { schemaVersion: 1, id, message, next, rule: todo.rule && ruleData(todo.rule), findings: members },
    itemExplanation(todo, todo.rule === undefined ? undefined : RULES[todo.rule], linksOf(report)),
  )
}
