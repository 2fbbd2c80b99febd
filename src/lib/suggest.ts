import { minBy } from 'es-toolkit'
import { distance } from 'fastest-levenshtein'

/** The choice that a mistyped word most likely means: one that it starts, a few slips away, or else one that holds it. */
export function nearest(
  word: string,
  choices: readonly string[],
  mostEdits = Math.ceil(word.length / 4),
): string | undefined {
  const typed = word.toLowerCase().slice(0, 80)
  const edits = (choice: string): number =>
    choice.toLowerCase().startsWith(typed) ? 0 : distance(typed, choice.toLowerCase())
  const near = choices.filter((choice) => edits(choice) <= mostEdits)
  return minBy(near, edits) ?? choices.find((choice) => typed.length > 2 && choice.toLowerCase().includes(typed))
}
