import { maxBy, memoize, once, uniq } from 'es-toolkit'
import type { Step } from '../../citations/whereabouts.js'
import type { History, Mainline } from '../../core/history.js'
import type { ProposedChange } from '../../core/proposed-change.js'
import type { FileTree } from '../../core/workspace.js'
import { append } from '../../lib/collections.js'
import { folderOf, nameOf } from '../../lib/paths.js'
import { available, mapReading, unavailable, valueOf, type Reading } from '../../lib/reading.js'
import { hasGuideName } from './files.js'
import { anyWhole } from './source-text.js'

/** A file as a commit left it. Time is counted in commits, by their place on the mainline. */
export interface Version {
  index: number
  path: string
}

/** The commits that led to today's tree: the whole mainline, or the base and one change. */
export interface Past {
  mainline: Mainline
  /** Only what the last commit breaks is of interest, and nothing is known of the time before. */
  isOneChange: boolean
  /** Whether a file or folder was there after that commit. */
  existed: (path: string, index: number) => boolean
  /** Lets git start on `whenWritten` while the source is read. */
  prefetchDates?: () => void
  /** When each of these lines was first written, in any guide. */
  whenWritten: (lines: readonly string[]) => Promise<Reading<(line: string, guide: string) => number>>
  readVersions: (
    versions: readonly Version[],
    onText: (text: Reading<string>, position: number) => void,
  ) => Promise<Reading<void>>
}

/** More would not fit on a Windows command line. */
const MOST_PATHSPECS = 150
const ABSENT = unavailable('it does not exist')

export function stepsOn({ commits }: Mainline, isWanted: (path: string) => boolean): Step[] {
  const wants = memoize(isWanted)
  const steps: Step[] = []
  commits.forEach((commit, index) => {
    for (const change of commit.changes)
      if (wants(change.path) || (change.from !== undefined && wants(change.from))) steps.push({ index, commit, change })
  })
  return steps
}

/** For each file and folder, the commits at which it came and went, in turn. */
function lifetimesOf({ commits }: Mainline): Map<string, number[]> {
  const turns = new Map<string, number[]>()
  const sizes = new Map<string, number>()
  const count = (path: string, by: number, index: number): void => {
    const before = sizes.get(path) ?? 0
    sizes.set(path, before + by)
    if (path === '' || (before > 0 && before + by > 0)) return
    append(turns, path, index)
    count(folderOf(path), by, index)
  }
  commits.forEach(({ changes }, index) => {
    for (const { kind, path, from } of changes) {
      if (kind !== 'modified') count(path, kind === 'deleted' ? -1 : 1, index)
      if (from !== undefined) count(from, -1, index)
    }
  })
  return turns
}

function existedOn(mainline: Mainline): Past['existed'] {
  const lifetimes = once(() => lifetimesOf(mainline))
  return (path, index) => (lifetimes().get(path) ?? []).filter((turn) => turn <= index).length % 2 === 1
}

const squeezed = (line: string): string => line.replace(/[\s│├└─]+/g, '')

/** A line stays the same line when one of its paths is brought up to date, and another forgotten. */
const withoutPaths = (line: string): string => squeezed(line.replace(/[\w.-]{1,200}[./][\w./-]+/g, '/'))

/** In a path or a code span, where nobody adds a space or takes one away. */
const CITED_WORD = /(?<=[`/])\w+|\b\w+(?=\/|\.\w)/g

/** Gives the lines that a patch adds, of those that may be among these: few share their longest word with one. */
function addedLineFinder(lines: readonly string[]): (patch: string) => string[] {
  const words = uniq(
    lines.map((line) => maxBy(line.match(CITED_WORD) ?? line.match(/\w+/g) ?? [], ({ length }) => length) ?? ''),
  )
  const hint = words.includes('') ? /^\+/gm : anyWhole(words)
  return (patch) => {
    const added: string[] = []
    for (let match; (match = hint.exec(patch));) {
      const start = patch.lastIndexOf('\n', match.index) + 1
      hint.lastIndex = patch.indexOf('\n', match.index) + 1 || patch.length
      if (patch[start] === '+') added.push(patch.slice(start + 1, hint.lastIndex))
    }
    return added
  }
}

/** The paths, or what they end in when they are too many. */
function selectionOf(paths: string[]): { paths?: string[]; endings?: string[] } {
  if (paths.length <= MOST_PATHSPECS) return { paths }
  const names = uniq(paths.map(nameOf))
  return { endings: names.length <= MOST_PATHSPECS ? names : uniq(names.map((name) => name.replace(/.+\./, '.'))) }
}

/** `guides` are today's. Text moves between guides, so those of the past are read too. */
export function pastOf(history: History, mainline: Mainline, guides: readonly string[]): Past {
  const { commits } = mainline
  const readEdits = once(async () => {
    const today = new Set(guides)
    const steps = stepsOn(mainline, (path) => today.has(path) || hasGuideName(path))
    const edits = steps.filter(({ change }) => change.kind !== 'deleted')
    const indexes = new Map(edits.map(({ commit, index }) => [commit.sha, index]))
    const selection = selectionOf(uniq(edits.map(({ change }) => change.path)))
    const lastEdits = new Map(edits.map(({ change, index }) => [change.path, index]))
    return { indexes, lastEdits, reading: await history.patchTextsOf([...indexes.keys()], selection) }
  })
  const whenWritten: Past['whenWritten'] = async (lines) => {
    if (lines.length === 0) return available(() => commits.length - 1)
    const { indexes, lastEdits, reading } = await readEdits()
    return mapReading(reading, (patches) => {
      const unseen = new Set(uniq(lines).map(squeezed))
      const written = new Map<string, number>()
      const addedIn = addedLineFinder(lines)
      for (const [sha, index] of indexes) {
        if (unseen.size === 0) break
        for (const line of addedIn(patches.get(sha) ?? '').map(squeezed))
          if (unseen.delete(line)) written.set(line, index)
      }
      const dateOf = memoize((line: string) => written.get(squeezed(line)))
      // A patch shows no line of UTF-16, and other bytes for a line that is not UTF-8.
      return (line, guide) => dateOf(line) ?? lastEdits.get(guide) ?? commits.length - 1
    })
  }
  return {
    mainline,
    isOneChange: false,
    existed: existedOn(mainline),
    prefetchDates: () => void readEdits(),
    whenWritten,
    readVersions: (versions, onText) =>
      history.readVersions(
        versions.map(({ index, path }) => ({ commit: commits[index]?.sha ?? '', path })),
        onText,
      ),
  }
}

/** Two commits: one that adds all of the base, and the change. It needs no history, which a check may not have. */
export function pastOfChange(
  { changes, base, original = base }: Pick<ProposedChange, 'changes' | 'base'> & { original?: FileTree },
  after: FileTree,
  guides: readonly string[],
): Past {
  const nameless = { sha: '', time: 0, subject: '' }
  const start = { ...nameless, changes: original.files.map((path) => ({ kind: 'added' as const, path })) }
  const mainline = { commits: [start, { ...nameless, changes }], exactRenamesOnly: false }
  return {
    mainline,
    isOneChange: true,
    existed: existedOn(mainline),
    whenWritten: () => {
      const formerPaths = new Map(changes.map(({ path, from = path }) => [path, from]))
      const texts = [...base.readAll(guides.map((path) => formerPaths.get(path) ?? path)).values()]
      const earlier = new Set(texts.flatMap((text) => valueOf(text)?.split('\n').map(withoutPaths) ?? []))
      return Promise.resolve(available(memoize((line: string) => (earlier.has(withoutPaths(line)) ? 0 : 1))))
    },
    readVersions: (versions, onText) => {
      const texts = [original, after].map((tree, at) =>
        tree.readAll(versions.filter(({ index }) => index === at).map(({ path }) => path)),
      )
      versions.forEach(({ index, path }, position) => {
        onText(texts[index]?.get(path) ?? ABSENT, position)
      })
      return Promise.resolve(available(undefined))
    },
  }
}
