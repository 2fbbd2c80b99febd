import type { Report } from '../features/index.js'
import { explainFailure, isApiFailure } from '../github/failures.js'
import type { Contents } from '../lib/markdown/nodes.js'
import { UnwritableIssue } from './find-issue.js'

export interface JobResult {
  report: Report
  issueNumber?: number
  /** The stored report's place among those of its day; absent when there is none. */
  run?: number
  /** What is new or back in the queue, as Markdown. */
  news?: string
  /** For the job summary: what was done. */
  notes: Contents[]
  /** What could not be done, with the cure. */
  warnings: string[]
}

/** A failure on GitHub's side costs one output, never the run. */
export async function orWarning<T>(
  warnings: string[],
  what: string,
  permission: string,
  work: () => Promise<T>,
): Promise<T | undefined> {
  try {
    return await work()
  } catch (error) {
    if (!(error instanceof UnwritableIssue) && !isApiFailure(error)) throw error
    const { reason, cure = '' } = explainFailure(error, permission)
    warnings.push(error instanceof UnwritableIssue ? error.message : `${what}, because ${reason}. ${cure}`.trim())
    return undefined
  }
}
