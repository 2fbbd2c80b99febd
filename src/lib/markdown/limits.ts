/** Past one of these, a document is read only in part. */
export const MARKDOWN_LIMITS = {
  frontMatterChars: 100_000,
  frontMatterAliases: 30,
  /** A quotation takes one level, and a list two. */
  nesting: 40,
} as const
