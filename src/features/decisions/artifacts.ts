import { LIMITS } from '../../core/limits.js'
import type { Skipped } from '../../core/signal.js'
import type { FileTree } from '../../core/workspace.js'
import { fieldOf, textOf } from '../../lib/markdown/front-matter.js'
import { stemOf } from '../../lib/paths.js'
import { readLinks, type Link } from './reading/claims.js'
import { readRecord, type Decision } from './reading/record.js'

/** Any document of a forgeplan workspace: a decision, a requirement, a note. */
export interface Artifact extends Decision {
  links: Link[]
}

export const ARTIFACT_PATH = /(^|\/)\.forgeplan\/(?!templates\/)[^/]+\/[^/]+\.md$/

export function readArtifact(path: string, text: string): Artifact {
  const record = readRecord(path, text)
  const { frontMatter } = record.outline
  const id = textOf(fieldOf(frontMatter, 'id')) ?? /^[A-Z]+-\d+/i.exec(stemOf(path))?.[0] ?? record.id
  return { ...record, id, links: readLinks(frontMatter) }
}

export function readArtifacts(
  tree: FileTree,
  isWanted: (path: string) => boolean,
): { artifacts: Artifact[]; skipped: Skipped[] } {
  const paths = tree.files.filter(
    (path) => isWanted(path) && !/(^|\/)(tests?|fixtures?|templates?|examples?)\//.test(path),
  )
  const artifacts: Artifact[] = []
  const skipped: Skipped[] = []
  for (const [path, text] of tree.readAll(paths.slice(0, LIMITS.documentsPerFeature))) {
    if (text.available) artifacts.push(readArtifact(path, text.value))
    else skipped.push({ path, reason: text.reason })
  }
  return { artifacts, skipped }
}
