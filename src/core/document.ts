/** A decision in force or a catalog entry: a document whose citations should stay true. */
export interface KnowledgeDocument {
  kind: 'decision' | 'lesson'
  path: string
  title: string
  text: string
  /** All of it tells of the past, as a superseded one does. `mend` edits it only when it is named. */
  isHistory?: boolean
  /** Whether this line stands in its account of the past, where an old path is right as it is. */
  tellsOfPast?: (line: number) => boolean
}
