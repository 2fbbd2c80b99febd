import { LIMITS } from '../../core/limits.js'
import type { Skipped } from '../../core/signal.js'
import type { FileTree } from '../../core/workspace.js'
import { append } from '../../lib/collections.js'
import { pathMatcher } from '../../lib/globs.js'
import { inFolder, pathKind, unlessPackage } from '../../lib/path-kind.js'
import { folderOf, foldersOf, nameOf } from '../../lib/paths.js'
import { compareText } from '../../lib/words.js'
import type { Sources } from './config.js'

export interface Guide {
  path: string
  text: string
}

export interface Guides {
  /** Every real file, the shallowest first. Copies are all here, as a path may mean another file in each. */
  guides: Guide[]
  /** The symbolic links to each guide. */
  links: Map<string, string[]>
  skipped: Skipped[]
}

const LONGEST_GUIDE = 500_000
const TOO_LONG = `it is over the limit of ${LONGEST_GUIDE} characters for a guide; \`guides.exclude\` leaves it out`

const DOCUMENT_ENDING = String.raw`\.(md|mdx|mdc|markdown|rst|adoc|txt)`
const FOR_PEOPLE = 'README|CONTRIBUTING|ARCHITECTURE|DEVELOPMENT|DEVELOPING|HACKING'
const LANGUAGE = '[a-z]{2}(?:[-_][a-z]{2,4})?'
const TRANSLATION = `([._-]${LANGUAGE})?`
const TRANSLATED = new RegExp(String.raw`^([a-z]+)[._-]${LANGUAGE}(\.\w+)$`, 'i')
const IN_LANGUAGE_FOLDER = new RegExp(`(^|/)(docs?|i18n|locales|translations)/${LANGUAGE}/[^/]+$`, 'i')
const DOCUMENT = new RegExp(`${DOCUMENT_ENDING}$`, 'i')

const AGENT_FILES = [
  // Further down and in lower case, `agents.md` is a page about agents.
  new RegExp(String.raw`(^|/)(AGENTS?|CLAUDE|GEMINI)(\.local|\.override|${TRANSLATION})\.md$`),
  /^(agents?|claude|gemini)\.md$/i,
]

/** Rules out most of a repository at a glance. */
const GUIDE_ENDING = new RegExp(`(${DOCUMENT_ENDING}|rules|${FOR_PEOPLE})$`, 'i')
const GUIDE_NAMES = [
  new RegExp(`(^|/)(${FOR_PEOPLE})${TRANSLATION}${DOCUMENT_ENDING}$`, 'i'),
  new RegExp(`(^|/)(${FOR_PEOPLE})$`),
  ...AGENT_FILES,
  /(^|\/)(skill|copilot-instructions)\.md$/i,
  /(^|\/)\.(cursor|windsurf|cline)rules$/,
  /(^|\/)(\.(cursor|claude|windsurf|roo)\/rules|\.clinerules|\.github\/instructions)\/.*\.mdc?$/,
]

/** Folders of what is someone else's, or no longer kept up. */
const NOT_KEPT = [
  inFolder('fixture', 'vendored', 'built'),
  unlessPackage(inFolder('template')),
  unlessPackage(/(^|\/)([^/]*[-_.])?(archive[ds]?|backups?|bak|old|deprecated|snapshots?|upstream)([-_.]\d[^/]*)?\//),
]

/** Decision records, lessons and changes tell of their own time, and have their own rules. */
const RECORD =
  /(^|\/)(adrs?|decisions|decision-records|solutions|changes)\/(?!readme\.[^/]*$)|(^|\/)(adr[-_]?\d+|\d{4})[-_][^/]*$/i

/** Among the code, such a folder is a part of the product. */
const AMONG_CODE = /(^|\/)(src|lib|app|apps|packages|pkg|internal|crates)\/(?!(.*\/)?(docs?|openspec)\/)/

export function isAgentFile(path: string): boolean {
  return AGENT_FILES.some((name) => name.test(path))
}

function isRecord(path: string): boolean {
  return RECORD.test(path) && !isAgentFile(path) && !(AMONG_CODE.test(path) && hasGuideName(path))
}

export function hasGuideName(path: string): boolean {
  return GUIDE_ENDING.test(path) && GUIDE_NAMES.some((name) => name.test(path))
}

/** Often installed from elsewhere, so its paths and commands may be those of any project. */
export function isSkill(path: string): boolean {
  return /(^|\/)skill\.md$|(^|\/)\.\w+\/skills\//i.test(path)
}

/** A skill that the repository hands out. Its own agents read theirs from a hidden folder, or through a link in one. */
export function isShippedSkill(path: string, tree: FileTree): boolean {
  if (!/\/skill\.md$/i.test(path) || /(^|\/)\./.test(path)) return false
  const links = ['.claude', '.agents', '.codex', '.cursor'].map((folder) => `${folder}/skills`)
  return !links.some((link) => tree.hasFile(link) || tree.hasFile(`${link}/${nameOf(folderOf(path))}`))
}

/** The guide that this one translates: `README.md` for `README.de.md` or `docs/de/README.md`. */
export function originalOf<T extends Guide>({ path }: Guide, guides: ReadonlyMap<string, T>): T | undefined {
  const [, stem, ending] = TRANSLATED.exec(nameOf(path)) ?? []
  if (stem === undefined && !IN_LANGUAGE_FOLDER.test(path)) return undefined
  const name = stem === undefined ? nameOf(path) : `${stem}${ending ?? ''}`
  const places = [...[...foldersOf([path])].map((folder) => `${folder}/${name}`), name]
  return guides.get(places.find((place) => place !== path && guides.has(place)) ?? '')
}

function guideMatcher({ paths, exclude }: Sources['config']['guides']): (path: string) => boolean {
  const [isAdded, isExcluded] = [pathMatcher(paths), pathMatcher(exclude)]
  const isGuide = (path: string): boolean =>
    hasGuideName(path) || (DOCUMENT.test(path) && isAdded(path) && pathKind(path) !== 'changelog')
  // A pattern that names such a folder is meant.
  const isNamed = pathMatcher(paths.filter((pattern) => NOT_KEPT.some((folder) => folder.test(`${pattern}/`))))
  const isKept = (path: string): boolean => !NOT_KEPT.some((folder) => folder.test(path)) || isNamed(path)
  return (path) => (paths.includes(path) || (isGuide(path) && isKept(path) && !isRecord(path))) && !isExcluded(path)
}

export function guidePaths({ config, workspace }: Sources): string[] {
  return workspace.files.filter(guideMatcher(config.guides))
}

function byDepth(a: string, b: string): number {
  return a.split('/').length - b.split('/').length || compareText(a, b)
}

export function readGuides({ config, workspace }: Pick<Sources, 'config' | 'workspace'>, tree: FileTree): Guides {
  const isExcluded = pathMatcher(config.guides.exclude)
  const links = new Map<string, string[]>()
  const files = new Set<string>()
  for (const path of tree.files.filter(guideMatcher(config.guides))) {
    const target = workspace.linkTarget(path) ?? path
    if (!tree.hasFile(target) || isExcluded(target) || (target !== path && isRecord(target))) continue
    files.add(target)
    if (target !== path) append(links, target, path)
  }
  const paths = [...files].sort(byDepth)
  const guides: Guide[] = []
  const skipped = paths.slice(LIMITS.documentsPerFeature, LIMITS.documentsPerFeature + 1).map((path) => ({
    path,
    reason: `it and those after it are past the limit of ${LIMITS.documentsPerFeature} guides`,
  }))
  for (const [path, text] of tree.readAll(paths.slice(0, LIMITS.documentsPerFeature))) {
    if (!text.available) skipped.push({ path, reason: text.reason })
    else if (text.value.length > LONGEST_GUIDE) skipped.push({ path, reason: TOO_LONG })
    else guides.push({ path, text: text.value })
  }
  return { guides, links, skipped }
}
