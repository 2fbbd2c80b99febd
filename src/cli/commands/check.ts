import type { Branch, History } from '../../core/history.js'
import { changeBetween, type ProposedChange } from '../../core/proposed-change.js'
import { FEATURES } from '../../features/index.js'
import { UsageError } from '../../lib/errors.js'
import { valueOf } from '../../lib/reading.js'
import { openHistory } from '../../repo/history.js'
import { opensComment } from '../../scan/attention.js'
import { check } from '../../scan/check.js'
import { configOfBase } from '../../setup/proposed-change.js'
import type { SharedOptions } from '../options.js'
import { terminalScreen } from '../output.js'
import { printReport } from '../print-report.js'
import { findCheckout, openSources } from '../sources.js'

export interface CheckFlags {
  base?: string
  staged?: boolean
  quiet?: boolean
}

/** The base, under a name that git knows it by. */
async function findBase(history: History, ref: string | undefined): Promise<Branch> {
  const trunk = ref === undefined ? valueOf(await history.trunk()) : undefined
  const typed = ref ?? trunk?.name
  for (const name of typed === undefined ? [] : [typed, `origin/${typed}`]) {
    const sha = await history.resolve(name)
    if (sha !== undefined && sha === (trunk?.sha ?? sha)) return { name, sha }
  }
  if (trunk) return { name: trunk.sha, sha: trunk.sha }
  throw new UsageError(`The base ${ref ?? 'branch'} is not in this clone. Fetch it, or name another with --base.`)
}

async function branchChange(history: History, ref: string | undefined): Promise<ProposedChange> {
  if (history.head === null) throw new UsageError('There is no commit to check yet. --staged checks the first one.')
  const base = await findBase(history, ref)
  const change = await changeBetween(history, base.sha, history.head)
  if (change) return { ...change, baseName: base.name }
  const cure = history.isShallow
    ? ' The clone is shallow: run `git fetch --unshallow`, or check out with `fetch-depth: 0`.'
    : ''
  throw new UsageError(`HEAD and ${ref ?? 'the base'} have no commit in common.${cure}`)
}

export async function runCheck(options: SharedOptions, flags: CheckFlags): Promise<number> {
  // The features' code loads while git answers.
  for (const feature of FEATURES) void feature.check?.()
  const checkout = await findCheckout(options)
  const change = flags.staged
    ? await (await import('../../repo/staged.js')).stagedChange(checkout, process.env.GIT_INDEX_FILE)
    : await branchChange(openHistory(checkout), flags.base)
  const { config, found } = options.config === undefined ? await configOfBase(change) : { config: undefined, found: [] }
  const report = await check(await openSources(options, checkout, { config }), change, { found })
  return printReport(options, report, {
    text: async () =>
      flags.quiet && !opensComment(report)
        ? ''
        : (await import('../../render/check-text.js')).checkText(report, await terminalScreen(), {
            isBrief: flags.quiet,
          }),
    markdown: async () => (await import('../../render/comment.js')).checkComment(report),
  })
}
