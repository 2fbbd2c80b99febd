import { applyChanges } from '../../edits/apply.js'
import { unifiedDiff } from '../../edits/diff.js'
import { guardChanges } from '../../edits/guards.js'
import { resolveEdits } from '../../edits/resolve.js'
import { Refusal } from '../../lib/errors.js'
import { codeBlock, list, paragraph } from '../../lib/markdown/nodes.js'
import { plural } from '../../lib/words.js'
import { treeWriter } from '../../repo/tree-writer.js'
import { openWorkspace } from '../../repo/workspace.js'
import { ORG_WORKFLOW_PATH as path, orgWorkflowText, TOKEN_SECRET } from '../../setup/org-workflow.js'
import type { SharedOptions } from '../options.js'
import { printResult, rejectSarif } from '../output.js'
import { findCheckout } from '../sources.js'

export interface InitOrgFlags {
  org: string
  shards?: number
  action?: string
}

const DEFAULT_SHARDS = 4

export async function runInitOrg(options: SharedOptions, flags: InitOrgFlags): Promise<void> {
  rejectSarif(options)
  const { org, shards = DEFAULT_SHARDS, action } = flags
  const { root } = await findCheckout(options)
  const workspace = await openWorkspace(root)
  if (workspace.filesOnDisk('.github/workflows').includes(path))
    throw new Refusal(
      `${path} already exists, and nothing is overwritten. To start afresh, remove it and run this again.`,
    )
  const changes = resolveEdits(workspace, [{ kind: 'create', path, text: orgWorkflowText(org, shards, action) }])
  const [ignored] = (await guardChanges(workspace, changes, 'working-tree')).warnings
  if (ignored !== undefined) throw new Refusal(`${ignored} Change that rule, then try again.`)
  if (!options.dryRun) applyChanges(treeWriter(root), changes)
  const diff = options.dryRun ? unifiedDiff(changes) : undefined
  const next = [
    action === undefined &&
      'Replace `YOUR-ORG/decay-radar` and its `ref`, in both jobs, with a repository that holds Decay Radar. A private copy will do.',
    `Save a token that can read the contents of the repositories of ${org} as the secret \`${TOKEN_SECRET}\`, in an environment named \`decay-radar\` that only the default branch may use.`,
    'Check that this repository is private: the results quote all the others.',
    'Commit it, then start the workflow once by hand from the Actions tab.',
  ]
  await printResult(
    options,
    { schemaVersion: 1, path, applied: !options.dryRun, diff },
    diff === undefined
      ? [paragraph(`Wrote \`${path}\`, with ${plural(shards, 'shard')}. Next:`), list(next, { ordered: true })]
      : [paragraph('This was a dry run. It would write:'), codeBlock(diff, 'diff')],
  )
}
