import { uniq } from 'es-toolkit'
import { Refusal } from '../../lib/errors.js'
import { readArtifacts } from './artifacts.js'
import type { Sources } from './config.js'
import { deferringDocuments } from './deferred.js'
import { readGuardianFiles } from './guardian/read.js'
import { recordsNamed } from './lookup.js'
import type { Decision } from './reading/record.js'
import { chooseRecord } from './retire/choose.js'

/** Other things that findings name in the way of a record. */
function refuseLookalike({ workspace, config }: Sources, name: string): void {
  const isNamed = ({ id, path }: { id: string; path: string }): boolean =>
    path === name || id.toLowerCase() === name.toLowerCase()
  const entry = readGuardianFiles(workspace, config).decisions.find(isNamed)
  if (entry) {
    throw new Refusal(
      `${name} belongs to Decision Guardian, whose entries have no review date and their own statuses. Edit ${entry.path}:${entry.line} by hand.`,
    )
  }
  const note = deferringDocuments(readArtifacts(workspace, config).artifacts, [], config).find(isNamed)
  if (note) {
    throw new Refusal(
      `${name} holds deferred items, and is no decision record. In ${note.path}, tick an item to close it, or give it a later date.`,
    )
  }
}

/** The records that a command is aimed at. */
export function chooseTargets(sources: Sources, records: readonly Decision[], names: readonly string[]): Decision[] {
  return uniq(
    names.map((name) => {
      if (recordsNamed(records, name.trim()).length === 0) refuseLookalike(sources, name.trim())
      return chooseRecord(records, name)
    }),
  )
}
