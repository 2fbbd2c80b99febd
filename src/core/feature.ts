import type * as z from 'zod'
import type { Contents } from '../lib/markdown/nodes.js'
import type { Chart } from './chart.js'
import type { ConfigPart, ConfigWith } from './config.js'
import type { KnowledgeDocument } from './document.js'
import type { Plan } from './edit.js'
import type { EditCommand, EditRequest } from './edit-request.js'
import type { RepositoryLinks } from './links.js'
import type { ProposedChange } from './proposed-change.js'
import type { Analysis, Report, Results } from './report.js'
import type { Rule } from './rule.js'
import type { Sources } from './sources.js'
import type { Subject, WritingKind, Writings } from './why.js'
import type { FileTree } from './workspace.js'

type Lazy<T> = () => Promise<T>

export interface ScanScope {
  /** Narrows the feature to a path or a word, where it knows how. */
  scope?: string
}

/** What one `mend` is aimed at. */
export interface MendScope {
  /** Whether the request takes in this document. */
  covers: (path: string) => boolean
  /** Whether people have put away the finding that a fix would end. `about` is what makes its id. */
  spares: (rule: string, path: string, about: string) => boolean
  /** When given, only what this change broke is mended. */
  change?: ProposedChange
}

/** A feature's part of a `mend`. */
export interface Mended extends Omit<Plan, 'title'> {
  /** Its documents in the scope, sound ones too, so that a path which no feature knows can be refused. */
  covered: string[]
}

export interface ViewContext {
  report: Report
  links: RepositoryLinks
  /** No other feature ran. */
  isAlone: boolean
  /** How many findings the live issue would list. */
  queued: number
}

/** One line that offers something, and is never a finding. */
export interface Advice {
  /** A sentence, which the command follows. */
  text: string
  /** As typed, from `decay-radar` on. */
  command?: string
}

/** Something that a feature keeps on a list, with or without a finding. */
export interface Entry {
  id: string
  message: string
}

/** A thing to do that is no finding, and takes answers like one. */
export interface Task extends Entry {
  fingerprint: string
}

/** A word that a newcomer cannot know. It is explained where `pattern` first matches. */
export interface Term {
  pattern: RegExp
  /** A sentence that names the word. */
  meaning: string
}

/** What a feature shows. In the report, `opening` stands before the evidence of the findings, and `body` after it. */
export interface View {
  opening?: Contents
  /** A section, or one line where there is nothing to say. */
  body: Contents
  /** What it read, as in `3 decision records`. Absent when it found nothing of its kind. */
  read?: string
  /** Shown by `scan` and `init`, and in the report. */
  advice?: Advice
  watching?: Entry[]
  terms?: readonly Term[]
}

/** A light declaration. The work loads only when it runs. */
export interface Feature<
  Name extends string,
  Part extends ConfigPart,
  RuleName extends string,
  Section,
  Request extends EditRequest,
  Input = Sources<ConfigWith<Part>>,
> {
  /** Its word in `--only`, and its key in the report. */
  name: Name
  config: Lazy<Part>
  /** In the order in which findings of equal severity are shown. */
  rules: Record<RuleName, Rule>
  /** The part of its section that every later release keeps. */
  section: Lazy<z.ZodType>
  /** The files that its scan would read, so that those which git does not list can be named. */
  reads?: Lazy<(sources: Input) => string[]>
  /** Starts long reads, so that git works while other features parse. */
  prefetch?: (sources: Input) => void | Promise<void>
  scan: Lazy<(sources: Input, scope: ScanScope) => Promise<Analysis<Section>>>
  /** `after` is the base with the pull request's files laid over it. */
  check?: Lazy<
    (sources: Input, change: ProposedChange, after: FileTree) => Partial<Results> | Promise<Partial<Results>>
  >
  /** What its documents say about files or folders. `citationFinder` finds those that cite one. */
  why?: {
    kind: WritingKind
    find: Lazy<(sources: Input, subjects: readonly Subject[]) => Writings | Promise<Writings>>
  }
  commands?: readonly EditCommand<Request>[]
  /** No plan edits a path that `isProtected` names, unless the request is aimed at it. */
  edits?: Lazy<(sources: Input, request: Request, isProtected: Lazy<(path: string) => boolean>) => Promise<Plan>>
  /** Those that `mend` can mend. */
  documents?: Lazy<(sources: Input) => KnowledgeDocument[] | Promise<KnowledgeDocument[]>>
  /** Its own safe fixes, which join those of `documents` in one `mend`. */
  mend?: Lazy<(sources: Input, scope: MendScope) => Promise<Mended>>
  /** Its documents change only by a command that names them. */
  protectsDocuments?: boolean
  view: Lazy<(section: Section, context: ViewContext) => View>
  /** What the HTML page draws for it. */
  charts?: Lazy<(section: Section, report: Report) => Chart[]>
}

export function defineFeature<
  const Name extends string,
  Part extends ConfigPart,
  RuleName extends string,
  Section,
  Request extends EditRequest = never,
>(feature: Feature<Name, Part, RuleName, Section, Request>): Feature<Name, Part, RuleName, Section, Request> {
  return feature
}
