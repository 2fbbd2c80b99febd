import { unique } from '../../../model/collections.js'

const BARE = /(?<![\w/&-])(?:#|GH-)(\d{1,9})\b/gi
const QUALIFIED = /\/([\w.-]{1,100})(?:#|\/(?:issues|pull)\/)(\d{1,9})\b/g

/** The issues of this repository that a text names. The owner is not compared, since links outlive a transfer. */
export function issuesNamed(text: string, repositoryName: string | undefined): number[] {
  const own = [...text.matchAll(QUALIFIED)].filter(
    ([, name]) => repositoryName === undefined || name?.toLowerCase() === repositoryName.toLowerCase(),
  )
  return unique([...text.matchAll(BARE), ...own].map((match) => Number(match.at(-1))))
}

/** Whether a text holds a path or a target's id whole, not as part of a longer one. */
export function namesWhole(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0 && name !== ''; at = text.indexOf(name, at + 1)) {
    const after = text.slice(at + name.length, at + name.length + 2)
    if (!/[\w/-]/.test(text.charAt(at - 1)) && !/^(?:[\w/-]|\.\w)/.test(after)) return true
  }
  return false
}
