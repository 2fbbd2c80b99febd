import { uniq } from 'es-toolkit'
import { linksAfterMoves } from '../../../citations/after-moves.js'
import type { Move } from '../../../citations/mend-links.js'
import { changeFile, moveFile, type Edit, type Plan } from '../../../core/edit.js'
import { statedReason } from '../../../core/edit-request.js'
import type { Workspace } from '../../../core/workspace.js'
import { Refusal } from '../../../lib/errors.js'
import { folderOf, nameOf } from '../../../lib/paths.js'
import { listed } from '../../../lib/words.js'
import type { RetireRequest } from '../commands.js'
import type { Sources } from '../config.js'
import { supersedeGraph } from '../graph.js'
import { recordLookup } from '../lookup.js'
import { forgeBranchOf, readDecisions } from '../read.js'
import { homeOf, isInRetiredFolder, STATE_FOLDER } from '../reading/names.js'
import { hasSteppedDown, type Decision } from '../reading/record.js'
import { chooseRecord, namedSuccessor, statedCause } from './choose.js'
import { lacksForgeLine, markStatus, namesSuccessor, type Cause } from './mark.js'
import type { NewStatus } from './wording.js'
import { updateIndexes } from '../indexes/statuses.js'

/** Into `retired/` beside the record, or beside its `accepted/` folder. A record with a folder of its own takes it along. */
function moveOf(workspace: Workspace, { path, sharesFile }: Decision): Move | undefined {
  if (sharesFile || isInRetiredFolder(path)) return undefined
  const from = homeOf(path)
  const folder = STATE_FOLDER.test(nameOf(folderOf(from))) ? folderOf(folderOf(from)) : folderOf(from)
  const to = `${folder === '' ? '' : `${folder}/`}retired/${nameOf(from)}`
  if (workspace.exists(to))
    throw new Refusal(`${to} already exists, and nothing is overwritten. Move it aside, or pass --in-place.`)
  return { from, to }
}

function moveEdits(workspace: Workspace, { from, to }: Move): Edit[] {
  const files = workspace.hasFile(from) ? [from] : workspace.filesOnDisk(from)
  return files.map((path) => moveFile(path, to + path.slice(from.length)))
}

function outcome(record: Decision, cause: Cause, isMarked: boolean, move: Move | undefined): string {
  if (!isMarked && !move) return `${record.id} is already retired: ${record.path}`
  const status = cause.successor ? `superseded by ${cause.successor.id}` : `no longer in force (${cause.reason})`
  const state = isMarked ? `is marked as ${status}` : `was already marked as ${record.status}`
  return `${record.id} ${state}, and ${move ? `moves to ${move.to}` : `stays in ${record.path}`}`
}

/** Plans the retirement of all the named records, or throws a Refusal. */
export async function planRetire(sources: Sources, request: RetireRequest): Promise<Plan> {
  const { workspace, config } = sources
  const reason = statedReason('reason', request.reason)
  const { records } = readDecisions(workspace, config, await forgeBranchOf(sources))
  const [graph, lookup] = [supersedeGraph(records), recordLookup(records)]
  const targets = uniq(request.targets.map((name) => chooseRecord(records, name)))
  const staysInPlace = request.inPlace === true || config.decisions.retireInPlace

  const causeOf = (record: Decision): Cause => {
    if (request.by !== undefined) return namedSuccessor(record, chooseRecord(records, request.by, record), graph)
    return reason === undefined ? statedCause(record, graph) : { reason }
  }
  const retirements = targets.map((record) => {
    const cause = causeOf(record)
    const move = staysInPlace ? undefined : moveOf(workspace, record)
    const saysSo = cause.successor
      ? record.status === 'superseded' && namesSuccessor(record, cause.successor, lookup)
      : hasSteppedDown(record)
    const path = move ? move.to + record.path.slice(move.from.length) : record.path
    const peers = records.filter(({ series }) => series === record.series)
    const wanted: NewStatus = cause.successor ? { status: 'superseded', ...cause } : { status: 'deprecated', ...cause }
    const splices =
      saysSo && !(move && lacksForgeLine(record)) ? [] : markStatus(record, wanted, { peers, lookup, path })
    const edits = splices.length > 0 ? [changeFile(record.path, record.text, splices)] : []
    return { record, wanted, move, edits, line: outcome(record, cause, splices.length > 0, move) }
  })

  const moves = retirements.flatMap(({ move }) => move ?? [])
  const indexes = updateIndexes(
    workspace,
    records,
    retirements.filter(({ edits }) => edits.length > 0),
  )
  return {
    title: `Retire ${listed(
      targets.map(({ id }) => id),
      4,
    )}`,
    edits: [
      ...retirements.flatMap(({ edits }) => edits),
      ...indexes.edits,
      ...moves.flatMap((move) => moveEdits(workspace, move)),
    ],
    summary: [...retirements.map(({ line }) => line), ...indexes.summary],
    warnings: [...indexes.warnings, ...(await linksAfterMoves(sources, moves, () => true)).left],
  }
}
