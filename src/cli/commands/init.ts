import { isQueued } from '../../core/finding.js'
import type { Workspace } from '../../core/workspace.js'
import { applyChanges } from '../../edits/apply.js'
import { unifiedDiff } from '../../edits/diff.js'
import { guardChanges } from '../../edits/guards.js'
import { resolveEdits } from '../../edits/resolve.js'
import type { Report } from '../../features/index.js'
import { Refusal, UsageError } from '../../lib/errors.js'
import { codeBlock, list, paragraph } from '../../lib/markdown/nodes.js'
import { valueOf } from '../../lib/reading.js'
import { plural } from '../../lib/words.js'
import { treeWriter } from '../../repo/tree-writer.js'
import { scan } from '../../scan/scan.js'
import { PLACEHOLDER_ACTION, WORKFLOW_PATH, workflowText } from '../../setup/workflow.js'
import type { SharedOptions } from '../options.js'
import { printResult, rejectSarif } from '../output.js'
import { findCheckout, openSources } from '../sources.js'

function foundIn({ decisions, catalog, changes, radar, findings }: Report): string[] {
  return [
    plural(decisions?.records.length ?? 0, 'decision record'),
    `${plural(catalog?.entries.length ?? 0, 'lesson')} in the solutions catalog`,
    plural(changes?.active.length ?? 0, 'active change'),
    `${plural(radar?.flow.commits ?? 0, 'commit')} in the radar's window`,
    `${plural(findings.filter(isQueued).length, 'finding')} for the live issue; \`decay-radar scan\` shows them`,
  ]
}

/** Two workflows would write the same issue. */
function refuseSecond(workspace: Workspace): void {
  const uses = (path: string): boolean => /^[ \t-]*uses:.*decay-radar@/m.test(valueOf(workspace.read(path)) ?? '')
  const present = workspace
    .filesOnDisk('.github/workflows')
    .find((path) => /\/decay-radar\.ya?ml$/.test(path) || uses(path))
  if (present !== undefined)
    throw new Refusal(
      `${present} already exists, and nothing is overwritten. To start afresh, remove it and run this again.`,
    )
}

export async function runInit(options: SharedOptions, action: string | undefined): Promise<void> {
  rejectSarif(options)
  if (action !== undefined && !/^[\w.-]+\/[\w./-]+@[\w./-]+$/.test(action))
    throw new UsageError('--action must be owner/repo@ref, as in acme/decay-radar@v1.')
  const checkout = await findCheckout(options)
  const sources = await openSources({ ...options, offline: true }, checkout)
  refuseSecond(sources.workspace)
  const text = workflowText(action, sources.config.issue.label.replace(/\s/g, ' '))
  const changes = resolveEdits(sources.workspace, [{ kind: 'create', path: WORKFLOW_PATH, text }])
  const [ignored] = (await guardChanges(sources.workspace, changes, 'working-tree')).warnings
  if (ignored !== undefined) throw new Refusal(`${ignored} Change that rule, then try again.`)
  const found = foundIn(await scan(sources))
  if (!options.dryRun) applyChanges(treeWriter(checkout.root), changes)
  const diff = options.dryRun ? unifiedDiff(changes) : undefined
  const next = [
    action === undefined && `Replace \`${PLACEHOLDER_ACTION}\` with the place where the Action is published.`,
    'Commit it, then start the workflow once by hand from the Actions tab.',
    'For fix pull requests, turn on “Allow GitHub Actions to create and approve pull requests” in the settings.',
  ]
  await printResult(options, { schemaVersion: 1, found, path: WORKFLOW_PATH, applied: !options.dryRun, diff }, [
    paragraph('Found here:'),
    list(found),
    diff === undefined
      ? [paragraph(`Wrote \`${WORKFLOW_PATH}\`. Next:`), list(next, { ordered: true })]
      : [paragraph('This was a dry run. It would write:'), codeBlock(diff, 'diff')],
  ])
}
