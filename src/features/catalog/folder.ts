/** Where lessons are kept, unless the repository says otherwise. */
export const DEFAULT_CATALOG = 'docs/solutions'
