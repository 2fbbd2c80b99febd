import type { Workspace } from '../../core/workspace.js'
import { applyChanges } from '../../edits/apply.js'
import { unifiedDiff } from '../../edits/diff.js'
import { guardChanges } from '../../edits/guards.js'
import { resolveEdits } from '../../edits/resolve.js'
import type { Report, Sources } from '../../features/index.js'
import { Refusal } from '../../lib/errors.js'
import { code, codeBlock, list, paragraph, type Contents, type Phrase } from '../../lib/markdown/nodes.js'
import { valueOf } from '../../lib/reading.js'
import { clipped, listed, plural } from '../../lib/words.js'
import { unreadLine } from '../../render/gaps.js'
import { shortlist, todosOf, type Todo } from '../../render/queue.js'
import { featureSections } from '../../render/sections.js'
import { adviceLine } from '../../render/text.js'
import { treeWriter } from '../../repo/tree-writer.js'
import { scan } from '../../scan/scan.js'
import { PLACEHOLDER_ACTION, WORKFLOW_PATH, workflowText, type Needs } from '../../setup/workflow.js'
import type { SharedOptions } from '../options.js'
import { printResult, rejectSarif } from '../output.js'
import { findCheckout, openSources } from '../sources.js'

const MOST_LISTED = 5

function firstRun(todos: readonly Todo[]): Contents {
  if (todos.length === 0)
    return paragraph('So far the first run has nothing to list. It opens an issue only when it has.')
  const [leading, { length: rest }] = shortlist(todos, MOST_LISTED)
  const line = ({ message, members: [first, second] }: Todo): Phrase => [
    !second && first?.path !== undefined && !message.includes(first.path) && [code(first.path), ': '],
    clipped(message, 300),
  ]
  return [
    paragraph(`The first run will open one issue, with ${plural(todos.length, 'thing')} to do:`),
    list([...leading.map(line), rest > 0 && `… and ${rest} more: \`decay-radar scan --full\``]),
  ]
}

function needsOf({ changes, skipped, signals }: Report, { workspace, config }: Sources): Needs {
  return {
    openSpec: workspace.hasFolder('openspec') || changes?.active.some(({ layout }) => layout === 'openspec'),
    lfs: [...skipped, ...signals].some(({ reason }) => reason?.includes('Git LFS pointer')),
    guards: config.radar.guards.length > 0,
  }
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
  const checkout = await findCheckout(options)
  const sources = await openSources({ ...options, offline: true }, checkout)
  refuseSecond(sources.workspace)
  const report = await scan(sources)
  const needs = needsOf(report, sources)
  const text = workflowText(action, sources.config.issue.label.replace(/\s/g, ' '), needs)
  const changes = resolveEdits(sources.workspace, [{ kind: 'create', path: WORKFLOW_PATH, text }])
  const [ignored] = (await guardChanges(sources.workspace, changes, 'working-tree')).warnings
  if (ignored !== undefined) throw new Refusal(`${ignored} Change that rule, then try again.`)
  const { read: found, advice } = await featureSections(report)
  const todos = todosOf(report)
  if (!options.dryRun) applyChanges(treeWriter(checkout.root), changes)
  const diff = options.dryRun ? unifiedDiff(changes) : undefined
  const next = [
    action === undefined && `Replace \`${PLACEHOLDER_ACTION}\` with the place where the Action is published.`,
    'Commit it, then start the workflow once by hand from the Actions tab.',
    'For fix pull requests, turn on “Allow GitHub Actions to create and approve pull requests” in the settings.',
    needs.guards &&
      'Its `guards` job reruns `radar.guards`. Add a step there for any tool that they need and the runner lacks.',
  ]
  const gaps = unreadLine(report)
  const queue = todos.map(({ id, message }) => ({ id, message }))
  await printResult(
    options,
    { schemaVersion: 1, found, queue, advice, path: WORKFLOW_PATH, applied: !options.dryRun, diff },
    [
      paragraph(found.length > 0 ? `Found ${listed(found)}.` : 'Found nothing to read yet.', gaps && ` ${gaps}`),
      firstRun(todos),
      advice.map((one) => paragraph(adviceLine(one))),
      diff === undefined
        ? [
            paragraph(
              `Wrote \`${WORKFLOW_PATH}\`${needs.openSpec ? ', with a step that installs OpenSpec' : ''}. Next:`,
            ),
            list(next, { ordered: true }),
          ]
        : [paragraph('This was a dry run. It would write:'), codeBlock(diff, 'diff')],
    ],
  )
}
