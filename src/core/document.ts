/** A decision in force or a catalog entry: a document whose citations should stay true. */
export interface KnowledgeDocument {
  kind: 'decision' | 'lesson'
  path: string
  title: string
  text: string
}
