import type { History } from '../../core/history.js'
import { changeBetween } from '../../core/proposed-change.js'
import { UsageError } from '../../lib/errors.js'
import { valueOf } from '../../lib/reading.js'
import { openHistory } from '../../repo/history.js'
import { check } from '../../scan/check.js'
import { configOfBase } from '../../setup/proposed-change.js'
import type { SharedOptions } from '../options.js'
import { terminalColours } from '../output.js'
import { printReport } from '../print-report.js'
import { findCheckout, openSources } from '../sources.js'

async function findBase(history: History, ref: string | undefined): Promise<string> {
  const sha =
    ref === undefined
      ? valueOf(await history.trunk())?.sha
      : ((await history.resolve(ref)) ?? (await history.resolve(`origin/${ref}`)))
  if (sha === undefined)
    throw new UsageError(`The base ${ref ?? 'branch'} is not in this clone. Fetch it, or name another with --base.`)
  return sha
}

export async function runCheck(options: SharedOptions, ref: string | undefined): Promise<number> {
  const checkout = await findCheckout(options)
  const history = openHistory(checkout)
  if (history.head === null) throw new UsageError('There is no commit to check yet.')
  const change = await changeBetween(history, await findBase(history, ref), history.head)
  if (!change) {
    const cure = history.isShallow
      ? ' The clone is shallow: run `git fetch --unshallow`, or check out with `fetch-depth: 0`.'
      : ''
    throw new UsageError(`HEAD and ${ref ?? 'the base'} have no commit in common.${cure}`)
  }
  const { config, found } = options.config === undefined ? configOfBase(change) : { config: undefined, found: [] }
  const report = await check(await openSources(options, checkout, { config }), change, { found })
  return printReport(options, report, {
    text: async () => (await import('../../render/check-text.js')).checkText(report, terminalColours()),
    markdown: async () => (await import('../../render/comment.js')).checkComment(report),
  })
}
