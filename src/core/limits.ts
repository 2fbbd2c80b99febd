/** Bounds on input, well above real use. Past one, the result names it and the rest goes on. */
export const LIMITS = {
  fileBytes: 2 * 1024 * 1024,
  fileLines: 100_000,
  /** Reported for one document at a time. */
  deadLinks: 1000,
  /** A document's length, times the paths in it that one change breaks. */
  patchedChars: 1_000_000,
  documentsPerFeature: 50_000,
  /** Of manifests, and as many of source files, that the checks of guides read. */
  pastVersions: 20_000,
  /** Pages of 100 for one list that must be whole, such as the comments of an issue. */
  apiPages: 100,
  issues: 5000,
  openPullRequests: 300,
  mergedPullRequests: 300,
  workflowRuns: 1000,
  /** Issues that triggers name, looked up one by one. */
  issueLookups: 200,
  /** GitHub refuses issue and comment bodies over 65,536 characters. */
  bodyChars: 60_000,
  /** GitHub drops a job summary over 1 MiB. */
  summaryBytes: 1_000_000,
} as const
