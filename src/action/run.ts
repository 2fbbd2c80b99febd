import * as core from '@actions/core'
import { failsAt } from '../core/report.js'
import { messageOf, UsageError } from '../lib/errors.js'
import { withoutCommands } from '../lib/markdown/inert.js'
import { readActionContext } from './context.js'
import { readInputs } from './inputs.js'
import { publish } from './publish.js'

const CHECKS = ['pull_request', 'merge_group']
const ANSWERS = ['issues', 'issue_comment']
const SCANS = ['schedule', 'workflow_dispatch', 'repository_dispatch', 'push', ...ANSWERS]

async function serve(event: string): Promise<number> {
  const inputs = readInputs()
  if (event === 'pull_request_target')
    throw new UsageError(
      'Use pull_request, not pull_request_target: a fork gets the summary and annotations without it.',
    )
  const context = [...CHECKS, ...SCANS].includes(event) ? await readActionContext(inputs) : undefined
  const result =
    context &&
    (CHECKS.includes(event)
      ? await (await import('./pull-request.js')).pullRequestEvent(context, event)
      : await (await import('./scan.js')).scanEvent(context, event))
  if (!result) {
    core.info(
      context
        ? 'This is not the live issue, so there is nothing to do.'
        : `There is nothing to do for the event ${event}. Decay Radar serves ${[...CHECKS, ...SCANS].join(', ')}.`,
    )
    return 0
  }
  await publish(result)
  // Whoever ticks a box should not be mailed a failure for the findings that remain.
  if (ANSWERS.includes(event) || !failsAt(result.report.findings, inputs.failOn)) return 0
  core.error(`There are findings at or above fail-on: ${inputs.failOn}.`)
  return 1
}

/** Gives the exit status, as the CLI does: 1 for findings at `fail-on`, 2 for a failure to run. */
export async function runAction(): Promise<number> {
  try {
    return await serve(process.env.GITHUB_EVENT_NAME ?? '')
  } catch (error) {
    core.error(withoutCommands(messageOf(error)))
    if (error instanceof Error) core.debug(withoutCommands(error.stack ?? ''))
    return 2
  }
}
