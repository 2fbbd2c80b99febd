import type { Nodes } from 'mdast'
import type { Term } from '../core/feature.js'
import { contents, FOLD_END, FOLD_START, paragraph, small, type Content, type Contents } from '../lib/markdown/nodes.js'

/** Code is a name from the repository, and no word of ours. */
function wordsOf(node: Nodes): string {
  if ('children' in node) return node.children.map(wordsOf).join(' ')
  return node.type === 'text' || node.type === 'html' ? node.value : ''
}

/** Explains each term under the block where it first stands. One that was explained only in a fold is explained again. */
export function withTerms(body: Contents, terms: readonly Term[]): Content[] {
  const [inTheOpen, anywhere] = [new Set<Term>(), new Set<Term>()]
  let depth = 0
  return contents(body).flatMap((node) => {
    if (node.type === 'html') depth += Number(node.value.startsWith(FOLD_START)) - Number(node.value === FOLD_END)
    const known = depth === 0 ? inTheOpen : anywhere
    const words = wordsOf(node)
    const fresh = terms.filter((term) => !known.has(term) && term.pattern.test(words))
    for (const term of fresh) for (const set of [known, anywhere]) set.add(term)
    return fresh.length === 0 ? [node] : [node, paragraph(small(fresh.map(({ meaning }) => meaning).join(' ')))]
  })
}
