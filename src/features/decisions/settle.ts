import { uniqBy, upperFirst } from 'es-toolkit'
import { changeFile, type Plan } from '../../core/edit.js'
import { statedReason } from '../../core/edit-request.js'
import { Refusal } from '../../lib/errors.js'
import { folderOf, nameOf } from '../../lib/paths.js'
import { listed } from '../../lib/words.js'
import { isInWorkspace } from './artifacts.js'
import type { SettleRequest } from './commands.js'
import type { Sources } from './config.js'
import { soundLinks } from './findings/supersession.js'
import { supersedeGraph, type Graph } from './graph.js'
import { updateIndexes, type StatusChange } from './indexes/statuses.js'
import { recordLookup } from './lookup.js'
import { forgeBranchOf, readDecisions } from './read.js'
import { homeOf, STATE_FOLDER } from './reading/names.js'
import type { Decision } from './reading/record.js'
import { markStatus } from './retire/mark.js'
import { chooseTargets } from './targets.js'

function refuseSettled({ id, status }: Decision, { command }: SettleRequest): void {
  if (status === 'proposed' || status === 'unknown') return
  const advice = status === 'accepted' ? 'To end it, use `retire`.' : 'To take it up again, write a new record.'
  throw new Refusal(`${id} is ${status}, and \`${command}\` settles only a proposal. ${advice}`)
}

/** The records in force that these replace as a whole. */
function replacedBy(accepted: readonly Decision[], graph: Graph): StatusChange[] {
  const links = soundLinks(graph).filter(({ successor, isAmbiguous }) => accepted.includes(successor) && !isAmbiguous)
  const clash = links.find(({ old }) => accepted.includes(old))
  if (clash)
    throw new Refusal(`${clash.successor.id} supersedes ${clash.old.id}, so both cannot be accepted. Name one of them.`)
  return uniqBy(links, ({ old }) => old)
    .filter(({ old }) => old.inForce)
    .map(({ old, successor }) => ({ record: old, wanted: { status: 'superseded', successor } }))
}

function leftToDo({ record, wanted }: StatusChange, { links }: Graph): string[] {
  const folder = folderOf(homeOf(record.path))
  const orphans = links.filter(
    ({ old, successor }) => wanted.status === 'rejected' && successor === record && old.status === 'superseded',
  )
  return [
    ...(STATE_FOLDER.test(nameOf(folder))
      ? [`${record.id} stays in ${folder}/. Move it if its status decides its folder.`]
      : []),
    ...(wanted.status === 'rejected' && isInWorkspace(record.path)
      ? [`forgeplan has no status “rejected”. If its tools must read ${record.id}, make that “deprecated”.`]
      : []),
    ...orphans.map(
      ({ old }) => `${old.id} is still marked as superseded by ${record.id}. If it holds again, change its status.`,
    ),
  ]
}

/** Plans `accept` or `reject` for all the named records, or throws a Refusal. */
export async function planSettle(sources: Sources, request: SettleRequest): Promise<Plan> {
  const { workspace, config } = sources
  const status = request.command === 'accept' ? 'accepted' : 'rejected'
  const reason = statedReason('reason', request.reason)
  const { records } = readDecisions(workspace, config, await forgeBranchOf(sources))
  const [graph, lookup] = [supersedeGraph(records), recordLookup(records)]
  const targets = chooseTargets(sources, records, request.targets)
  const open = targets.filter((record) => record.status !== status)
  for (const record of open) refuseSettled(record, request)

  const changes: StatusChange[] = [
    ...open.map((record) => ({ record, wanted: { status, reason } as const })),
    ...(status === 'accepted' ? replacedBy(open, graph) : []),
  ]
  const edits = changes.map(({ record, wanted }) => {
    const peers = records.filter(({ series }) => series === record.series)
    return changeFile(record.path, record.text, markStatus(record, wanted, { peers, lookup }))
  })
  const indexes = updateIndexes(workspace, records, changes)
  return {
    title: `${upperFirst(request.command)} ${listed(
      targets.map(({ id }) => id),
      4,
    )}`,
    edits: [...edits, ...indexes.edits],
    summary: [
      ...changes.map(
        ({ record, wanted }) =>
          `${record.id} is marked as ${wanted.status}${wanted.successor ? ` by ${wanted.successor.id}` : ''}: ${record.path}`,
      ),
      ...targets
        .filter((record) => record.status === status)
        .map(({ id, path }) => `${id} is already ${status}: ${path}`),
      ...indexes.summary,
    ],
    warnings: [...changes.flatMap((change) => leftToDo(change, graph)), ...indexes.warnings],
  }
}
