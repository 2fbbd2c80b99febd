import { relative, resolve } from 'node:path'
import { runCheckJob } from '../bot/check-job.js'
import type { JobResult } from '../bot/job.js'
import { listedChange } from '../bot/listed-change.js'
import { changeBetween, type ProposedChange } from '../core/proposed-change.js'
import { explainFailure, isApiFailure } from '../github/failures.js'
import { UsageError } from '../lib/errors.js'
import { openHistory } from '../repo/history.js'
import { openWorkspace } from '../repo/workspace.js'
import { configAt, DEFAULT_CONFIG_PATH } from '../setup/config.js'
import { configOfBase } from '../setup/proposed-change.js'
import type { ActionContext } from './context.js'
import type { Payload } from './event.js'
import { queuedPull } from './merge-group.js'

type Pull = NonNullable<Payload['pull_request']>

/** GitHub's merge commit comes first: its parent is the base as it stands, which the event's may not be. */
async function localChange({ checkout }: ActionContext, pull: Pull): Promise<ProposedChange | undefined> {
  const history = openHistory(checkout)
  const [first, second, base, head] = await Promise.all(
    ['HEAD^1', 'HEAD^2', pull.base.sha, pull.head.sha].map((ref) => history.resolve(ref)),
  )
  if (history.head !== null && first !== undefined && second === pull.head.sha)
    return changeBetween(history, first, history.head)
  return base === undefined || head === undefined ? undefined : changeBetween(history, base, head)
}

/** As the repository knows it, though the input may be absolute. */
function configPath({ checkout, inputs }: ActionContext): string {
  return relative(checkout.root, resolve(checkout.root, inputs.config)).replaceAll('\\', '/')
}

/** A named file that git does not hold is the workflow's own, or a mistake that must not pass in silence. */
async function configFor(context: ActionContext, change: ProposedChange): ReturnType<typeof configOfBase> {
  const path = configPath(context)
  const isOurs = path === DEFAULT_CONFIG_PATH || change.base.hasFile(path) || change.head.hasFile(path)
  return isOurs
    ? configOfBase(change, path)
    : { config: await configAt(resolve(context.checkout.root, path)), found: [] }
}

async function changeFromApi(context: ActionContext, pull: Pull): Promise<ProposedChange> {
  const listing = { number: pull.number, baseSha: pull.base.sha, changedFiles: pull.changed_files }
  const settings = [configPath(context), configPath(context).replace(/\.yml$/, '.yaml')]
  try {
    return await listedChange(context.client, listing, await openWorkspace(context.checkout.root), settings)
  } catch (error) {
    if (!isApiFailure(error)) throw error
    const { reason, cure = '' } = explainFailure(error, 'pull-requests: read')
    throw new UsageError(
      `The changed files could not be listed, because ${reason}. ${cure} With \`fetch-depth: 2\` they need no request.`,
    )
  }
}

/** The event names the author even where the checkout has no commit of theirs. */
function withEvent(change: ProposedChange, { base, user }: Pull): ProposedChange {
  return {
    ...change,
    ...(base.ref !== undefined && { baseName: `origin/${base.ref}` }),
    ...(user && { authors: () => Promise.resolve([user.login]) }),
  }
}

export async function pullRequestEvent(context: ActionContext, event: string): Promise<JobResult> {
  const { inputs, client, payload } = context
  const isQueued = event === 'merge_group'
  const pull = isQueued ? queuedPull(payload) : payload.pull_request
  if (!pull) throw new UsageError('The event names no pull request.')
  const change = (await localChange(context, pull)) ?? (await changeFromApi(context, pull))
  const { config, found } = await configFor(context, change)
  return runCheckJob({
    client,
    change: withEvent(change, pull),
    found,
    sources: { ...(await context.sources(config)), headBranch: pull.head.ref },
    number: pull.number,
    only: inputs.only,
    comments: inputs.comment && !inputs.dryRun && !isQueued,
    isFork: pull.head.repo?.full_name !== pull.base.repo?.full_name,
  })
}
