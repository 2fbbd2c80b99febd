import { parseBody } from '../checklist/body.js'
import { unpackState } from '../checklist/codec.js'
import { mark } from '../checklist/markers.js'
import type { ProposedChange } from '../core/proposed-change.js'
import type { Report, Sources } from '../features/index.js'
import { IncompleteReply, isRateLimit, isTransient } from '../github/failures.js'
import { createComment, listComments, updateComment } from '../github/issues.js'
import { available, unavailable } from '../lib/reading.js'
import { checkComment, clearedComment } from '../render/comment.js'
import { opensComment } from '../scan/attention.js'
import { check, type CheckOptions } from '../scan/check.js'
import { findLabelled } from './find-issue.js'
import { orWarning, type JobResult } from './job.js'
import { memoryOf } from './read-issue.js'
import { ownComments, type BotClient } from './trust.js'

export interface CheckJob extends CheckOptions {
  client: BotClient
  sources: Sources
  change: ProposedChange
  number: number
  comments: boolean
  isFork: boolean
}

/** Only the radar's targets are wanted, less those that people have put away. A failure costs that hint alone. */
async function radarMemory({ client, sources }: CheckJob): Promise<Sources['memory']> {
  const issue = await orWarning([], '', '', () => findLabelled(client, sources.config.issue.label))
  const memory = issue && unpackState(parseBody(issue.body).memory ?? [], () => undefined)
  if (!issue || memory?.kind !== 'state') return unavailable('the live issue was not read')
  const { radar, answers } = memory.state
  const targets = radar.targets.filter(({ id }) => !(id in answers))
  return available(memoryOf(issue.number, { ...memory.state, radar: { ...radar, targets } }))
}

/** Links name the newest commit and messages count days. Neither is a reason to write. */
function substance(body: string): string {
  return body.replace(/\b[0-9a-f]{40,64}\b|passed \d+ days? ago|, in \d+ days?/g, '').trim()
}

async function keepComment(
  client: BotClient,
  number: number,
  report: Report,
  tries = 3,
  wasSent = false,
): Promise<void> {
  const [ours] = await ownComments(client, await listComments(client, number), 'check')
  const body = opensComment(report)
    ? checkComment(report, mark('check'))
    : ours && clearedComment(report, mark('check'))
  if (body === undefined || (ours && substance(ours.body) === substance(body))) return
  // A list may lag behind a comment that was posted although its request failed.
  if (!ours && wasSent) throw new IncompleteReply()
  await (ours ? updateComment(client, ours.id, body) : createComment(client, number, body)).catch((error: unknown) => {
    if (tries <= 1 || !isTransient(error) || isRateLimit(error)) throw error
    // It may have been posted all the same, so look again first.
    return keepComment(client, number, report, tries - 1, wasSent || !ours)
  })
}

export async function runCheckJob(job: CheckJob): Promise<JobResult> {
  const memory = job.only?.includes('radar') === false ? job.sources.memory : await radarMemory(job)
  const report = await check({ ...job.sources, memory }, job.change, job)
  const warnings: string[] = []
  const ofFork = job.isFork ? ' (a pull request from a fork gets a read-only token)' : ''
  const what = `The findings are in the job summary and not in a comment${ofFork}`
  if (job.comments) {
    await orWarning(warnings, what, 'pull-requests: write', () => keepComment(job.client, job.number, report))
  }
  return { report, notes: [], warnings }
}
