import type { FileChange, Plan } from '../../core/edit.js'
import { applyChanges } from '../../edits/apply.js'
import { unifiedDiff } from '../../edits/diff.js'
import { guardChanges } from '../../edits/guards.js'
import { resolveEdits } from '../../edits/resolve.js'
import type { EditRequest } from '../../features/index.js'
import { withoutCommands } from '../../lib/markdown/inert.js'
import { codeBlock, heading, list } from '../../lib/markdown/nodes.js'
import { treeWriter } from '../../repo/tree-writer.js'
import { planEdits } from '../../scan/plan.js'
import type { SharedOptions } from '../options.js'
import { print, printError, printResult, rejectSarif } from '../output.js'
import { findCheckout, openSources } from '../sources.js'
import { withRootPaths } from '../typed-paths.js'

async function printOutcome(options: SharedOptions, plan: Plan, changes: readonly FileChange[]): Promise<void> {
  const { title, warnings } = plan
  const summary = plan.summary.length > 0 ? plan.summary : [changes.length > 0 ? title : 'Nothing to change.']
  const diff = options.dryRun ? unifiedDiff(changes) : undefined
  if (options.format !== 'text') {
    const files = changes.map(({ before, after }) => ({ from: before?.path ?? null, to: after?.path ?? null }))
    const data = {
      schemaVersion: 1,
      title,
      applied: !options.dryRun && changes.length > 0,
      files,
      summary,
      warnings,
      diff,
    }
    await printResult(options, data, [
      heading(2, title),
      list([...summary, ...warnings]),
      !!diff && codeBlock(diff, 'diff'),
    ])
    return
  }
  const account = withoutCommands([...summary, ...warnings.map((warning) => `Warning: ${warning}`)].join('\n'))
  if (!diff) print(`${account}\n`)
  else {
    // The diff stands alone on standard output, exact unless a terminal or a runner's log would act on it.
    print(process.stdout.isTTY || process.env.GITHUB_ACTIONS ? withoutCommands(diff) : diff)
    printError(`\n${account}\nThis was a dry run: nothing was changed.`)
  }
}

export async function runEdit(options: SharedOptions, request: EditRequest): Promise<void> {
  rejectSarif(options)
  const checkout = await findCheckout(options)
  const sources = await openSources(options, checkout, { withUntracked: true })
  const plan = await planEdits(sources, withRootPaths(sources.workspace, checkout.prefix, request))
  const resolved = resolveEdits(sources.workspace, plan.edits)
  const { changes, warnings } = await guardChanges(sources.workspace, resolved, 'working-tree')
  if (!options.dryRun) applyChanges(treeWriter(checkout.root), changes)
  await printOutcome(options, { ...plan, warnings: [...plan.warnings, ...warnings] }, changes)
}
