import { uniq, uniqBy } from 'es-toolkit'
import { citedPaths, type Citation } from '../citations/extract.js'
import { fileHistories } from '../citations/file-history.js'
import { citationResolver, type Resolver } from '../citations/resolve.js'
import type { Step } from '../citations/whereabouts.js'
import type { KnowledgeDocument } from '../core/document.js'
import type { Finding } from '../core/finding.js'
import type { Results } from '../core/report.js'
import { ranSignal, unavailableSignal } from '../core/signal.js'
import { finding, type Sources } from '../features/index.js'
import type { RadarTarget } from '../features/radar/section.js'
import { append, groupBy } from '../lib/collections.js'
import { dayOf } from '../lib/dates.js'
import { parseDocument } from '../lib/markdown/document.js'
import { nameOf } from '../lib/paths.js'
import { termsOf } from '../lib/terms.js'
import { clipped, compareText, listed, plural } from '../lib/words.js'

type Kind = KnowledgeDocument['kind']
type Fix = RadarTarget['fixes'][number]

interface Recurrence {
  document: KnowledgeDocument
  target: RadarTarget
  /** Of one of the target's files. */
  cited: string
  mentions: Citation[]
  written: Step
  fixes: Fix[]
  terms: string[]
  /** Whether the fixes speak of what the title does, and not only lie in the same file. */
  isEchoed: boolean
}

const SIGNALS: Record<Kind, string> = { lesson: 'catalog-recurrence', decision: 'decision-recurrence' }
/** One later fix is often only the end of the work that taught the lesson. */
const FEWEST_FIXES = 2
/** A central file is cited by many documents that are about something else. */
const MOST_PER_TARGET = 2
/** In a title of so few terms, one is enough. */
const SHORT_TITLE = 3

/** Which of the wanted files a document names beyond doubt, outside code blocks. */
function citedAmong(
  { path, text }: KnowledgeDocument,
  wanted: ReadonlySet<string>,
  resolve: Resolver,
): Map<string, Citation[]> {
  const cited = new Map<string, Citation[]>()
  if (![...wanted].some((file) => text.includes(nameOf(file)))) return cited
  for (const citation of citedPaths(parseDocument(path, text))) {
    const [file, other] = citation.place === 'fence' ? [] : (resolve(citation, path)?.paths ?? [])
    if (file !== undefined && other === undefined && file !== path && wanted.has(file)) append(cited, file, citation)
  }
  return cited
}

/** The words of a document's title that the fixes' subjects repeat. The file's own name proves nothing. */
function echoOf(
  { title }: KnowledgeDocument,
  cited: string,
  fixes: readonly Fix[],
): Pick<Recurrence, 'terms' | 'isEchoed'> {
  const subjects = fixes.map(({ subject }) => termsOf(subject.replace(/^\w+(\([^)]*\))?!?:/, '')))
  const timesSaid = (term: string): number => subjects.filter((said) => said.includes(term)).length
  const named = new Set(termsOf(cited))
  const own = uniq(termsOf(title)).filter((term) => !named.has(term))
  const terms = own.filter((term) => timesSaid(term) > 0)
  // As for a target's shared word: among many fixes, a stray one matches any title.
  const isShared = terms.some((term) => timesSaid(term) >= Math.max(FEWEST_FIXES, fixes.length / 2))
  return { terms, isEchoed: isShared && (terms.length > 1 || own.length <= SHORT_TITLE) }
}

function byRelevance(a: Recurrence, b: Recurrence): number {
  return (
    Number(b.isEchoed) - Number(a.isEchoed) ||
    b.terms.length - a.terms.length ||
    b.mentions.length - a.mentions.length ||
    compareText(a.document.path, b.document.path)
  )
}

function recurredLesson({ document, target, cited, mentions, written, fixes, terms, isEchoed }: Recurrence): Finding {
  const { kind, path, title } = document
  const line = mentions[0]?.line
  const commits = listed(
    fixes.map(({ sha }) => sha.slice(0, 7)),
    3,
  )
  const doubt = isEchoed
    ? `The fixes speak of ${listed(terms, 4)} too, so writing it down was not enough`
    : 'If the fixes repeat it, writing it down was not enough'
  return finding({
    rule: 'lesson-recurred',
    severity: isEchoed ? 'warning' : 'notice',
    signal: SIGNALS[kind],
    path,
    line,
    about: [cited],
    // Older fixes leave the radar's window by themselves; only a new one is news.
    facts: [cited, fixes.at(-1)?.sha ?? null],
    message: `\`${cited}\` was fixed ${plural(fixes.length, 'time')} (${commits}) since this ${kind} (“${clipped(title, 80)}”) was written on ${dayOf(written.commit.time)}. ${doubt}: add a test or a lint rule.`,
    evidence: [{ kind: 'file', path, line }, ...fixes.map((fix) => ({ kind: 'commit' as const, ...fix }))],
    data: { ref: cited, target: target.id, written: written.commit.sha, fixes: fixes.map(({ sha }) => sha), terms },
  })
}

/** Documents that cite a file of a radar target, and were written before its fixes. */
export async function recurredLessons(
  { workspace, history }: Sources,
  targets: readonly RadarTarget[],
  byKind: Partial<Record<Kind, readonly KnowledgeDocument[]>>,
): Promise<Results> {
  const kinds = (['decision', 'lesson'] as const).filter((kind) => byKind[kind]?.length)
  const empty = (['decision', 'lesson'] as const)
    .filter((kind) => byKind[kind]?.length === 0)
    .map((kind) => ranSignal(SIGNALS[kind], 0))
  const wanted = new Set(targets.flatMap(({ paths }) => paths))
  const resolve = citationResolver(workspace)
  const citing = uniqBy(
    kinds.flatMap((kind) => byKind[kind] ?? []),
    ({ path }) => path,
  )
    .map((document) => ({ document, files: citedAmong(document, wanted, resolve) }))
    .filter(({ files }) => files.size > 0)
  const ran = {
    findings: [],
    signals: [...empty, ...kinds.map((kind) => ranSignal(SIGNALS[kind], targets.length))],
    skipped: [],
  }
  if (citing.length === 0 && !history.isShallow) return ran

  const shas = uniq(targets.flatMap(({ fixes }) => fixes.map(({ sha }) => sha)))
  const [mainline, changes] = await Promise.all([history.mainline(), history.changesOf(shas)])
  if (!mainline.available || !changes.available) {
    const causes = [mainline, changes].filter((reading) => !reading.available).slice(0, 1)
    return {
      ...ran,
      signals: [...empty, ...causes.flatMap((cause) => kinds.map((kind) => unavailableSignal(SIGNALS[kind], cause)))],
    }
  }
  const histories = fileHistories(mainline.value, [...citing.map(({ document }) => document.path), ...wanted])
  const places = new Map(mainline.value.commits.map(({ sha }, index) => [sha, index]))
  // A fix on a merged branch has no place on the mainline, so its day must tell.
  const isAfter = ({ sha, date }: Fix, { index, commit }: Step): boolean =>
    places.has(sha) ? (places.get(sha) ?? 0) > index : date > dayOf(commit.time)
  const touches = ({ sha }: Fix, file: string): boolean => {
    const names = new Set([file, ...(histories.get(file) ?? []).map(({ change }) => change.path)])
    return (changes.value.get(sha) ?? []).some(({ path }) => names.has(path))
  }

  const recurrences = targets.flatMap((target) => {
    const found = citing.flatMap(({ document, files }) =>
      target.paths.flatMap((cited): Recurrence[] => {
        const [mentions, written] = [files.get(cited), histories.get(document.path)?.at(-1)]
        if (!mentions || !written) return []
        const fixes = target.fixes.filter((fix) => isAfter(fix, written) && touches(fix, cited))
        return fixes.length < FEWEST_FIXES
          ? []
          : [{ document, target, cited, mentions, written, fixes, ...echoOf(document, cited, fixes) }]
      }),
    )
    const ofKinds = groupBy(
      uniqBy(found.sort(byRelevance), ({ document }) => document),
      ({ document }) => document.kind,
    )
    return [...ofKinds.values()].flatMap((group) => group.slice(0, MOST_PER_TARGET))
  })
  return { ...ran, findings: recurrences.map(recurredLesson) }
}
