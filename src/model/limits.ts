/** Bounds on input, well above real use. Past one, the result names it and the rest goes on. */
export const LIMITS = {
  fileBytes: 2 * 1024 * 1024,
  frontMatterChars: 100_000,
  markdownNesting: 40,
  documentsPerAnalyzer: 50_000,
  /** GitHub refuses issue and comment bodies over 65,536 characters. */
  bodyChars: 60_000,
  /** GitHub drops a job summary over 1 MiB. */
  summaryBytes: 1_000_000,
} as const
