import type { MendRequest } from '../citations/commands.js'
import { COMMON_RULES } from '../core/common-rules.js'
import type { ConfigPart, ConfigWith } from '../core/config.js'
import type { EditRequest as AnyRequest } from '../core/edit-request.js'
import type { Feature, Task } from '../core/feature.js'
import { findingsOf, isQueued, type Finding } from '../core/finding.js'
import type { Report as CommonReport } from '../core/report.js'
import type { Rule } from '../core/rule.js'
import type { Sources as CommonSources } from '../core/sources.js'
import { catalog } from './catalog/feature.js'
import { changes } from './changes/feature.js'
import { decisions } from './decisions/feature.js'
import { guides } from './guides/feature.js'
import type { RadarInputs } from './radar/config.js'
import { radarTasks, targetFingerprint } from './radar/entries.js'
import { radar } from './radar/feature.js'
import { hasOpenItems } from './radar/memory.js'

export { CHURN_ID, churnTask, targetFingerprint, umbrellaId, umbrellaTask } from './radar/entries.js'
export * from './radar/memory.js'

/** In the order in which they run and are shown. */
const DECLARED = [decisions, catalog, changes, guides, radar] as const

type PartsOf<F> =
  F extends Feature<infer Name, infer Part, infer Rules, infer Section, infer Request extends AnyRequest, never>
    ? { name: Name; config: ConfigWith<Part>; rule: Rules; section: Partial<Record<Name, Section>>; request: Request }
    : never
type Parts = PartsOf<(typeof DECLARED)[number]>
/** The intersection of a union's members. */
type AllOf<Union> = (Union extends unknown ? (member: Union) => void : never) extends (all: infer All) => void
  ? All
  : never

export type FeatureName = Parts['name']
export type RuleName = Parts['rule'] | keyof typeof COMMON_RULES
export type EditRequest = Parts['request'] | MendRequest
export type Config = AllOf<Parts['config']>
export type Report = CommonReport & AllOf<Parts['section']>
export type Sources = Omit<CommonSources<Config>, 'memory'> & RadarInputs
export type Memory = Extract<Sources['memory'], { available: true }>['value']

/** A feature gets only its own section and its own requests, which the types cannot follow through a list. */
export const FEATURES = DECLARED as unknown as readonly Feature<
  FeatureName,
  ConfigPart,
  string,
  unknown,
  EditRequest,
  Sources
>[]
export const FEATURE_NAMES = FEATURES.map(({ name }) => name)

const declaredRules = [...FEATURES.map(({ rules }) => rules), COMMON_RULES].flatMap((rules) => Object.entries(rules))

/** In the order in which findings of equal severity are shown. */
export const RULES: Readonly<Record<string, Rule>> = Object.fromEntries(
  declaredRules.sort(([, a], [, b]) => (a.rank ?? 0) - (b.rank ?? 0)),
)
export const RULE_NAMES = Object.keys(RULES) as RuleName[]

export const finding = findingsOf(RULES as Record<RuleName, Rule>)

export function ruleOf({ rule }: Pick<Finding, 'rule'>): Rule {
  return RULES[rule] as Rule
}

/** The things to do that are not findings. */
export function tasksOf({ radar: section }: Report): Task[] {
  return section ? radarTasks(section.memory) : []
}

/** The fingerprint that an answer must carry to hold. */
export function answerableAs({ id, fingerprint }: Task, { radar: section }: Report): string {
  const target = section?.memory.targets.find((tracked) => tracked.id === id)
  return target ? targetFingerprint(target) : fingerprint
}

/** A clean run opens no issue and stores no report. */
export function isClean(report: Report): boolean {
  return !(report.radar && hasOpenItems(report.radar.memory)) && !report.findings.some(isQueued)
}
