import { LIMITS } from '../../core/limits.js'
import type { Skipped } from '../../core/signal.js'
import type { FileTree } from '../../core/workspace.js'
import { fieldOf, textOf } from '../../lib/markdown/front-matter.js'
import { LOOKALIKE } from '../../lib/path-kind.js'
import { stemOf } from '../../lib/paths.js'
import type { Config } from './config.js'
import { readLinks, type Link } from './reading/other-claims.js'
import { readRecord, type Decision } from './reading/record.js'

/** Any document of a forgeplan workspace: a decision, a requirement, a note. */
export interface Artifact extends Decision {
  links: Link[]
}

export const ARTIFACT_PATH = /(^|\/)\.forgeplan\/(?!templates\/)[^/]+\/[^/]+\.md$/

export function isInWorkspace(path: string): boolean {
  return ARTIFACT_PATH.test(path) && !LOOKALIKE.test(path)
}

function readArtifact(path: string, text: string): Artifact {
  const record = readRecord(path, text)
  const { frontMatter } = record.outline
  const id = textOf(fieldOf(frontMatter, 'id')) ?? /^[A-Z]+-\d+/i.exec(stemOf(path))?.[0] ?? record.id
  return { ...record, id, links: readLinks(frontMatter) }
}

/** Those of the workspace that are wanted, and every note that the configuration names. */
export function readArtifacts(
  tree: FileTree,
  { decisions }: Config,
  isWanted: (path: string) => boolean = () => true,
): { artifacts: Artifact[]; skipped: Skipped[] } {
  const paths = tree.files.filter(
    (path) => (isInWorkspace(path) && isWanted(path)) || decisions.deferredNotes?.includes(path),
  )
  const artifacts: Artifact[] = []
  const skipped: Skipped[] = []
  for (const [path, text] of tree.readAll(paths.slice(0, LIMITS.documentsPerFeature))) {
    if (text.available) artifacts.push(readArtifact(path, text.value))
    else skipped.push({ path, reason: text.reason })
  }
  return { artifacts, skipped }
}
