import fs from 'node:fs'
import { join, sep } from 'node:path'
import { attempt } from 'es-toolkit'
import { shortDigest } from '../lib/digest.js'
import { listFiles } from './index-entries.js'
import type { Checkout } from './locate.js'

/**
 * Changes when a file outside the folder `aside` is edited, added or removed, or a shallow history is completed.
 * `git status` would not do: it runs the filters that a checkout names.
 */
export async function diskState({ root, isShallow }: Checkout, aside: string): Promise<string> {
  const rows = await listFiles(root, ['-t', '--cached', '--others', '--exclude-standard'])
  const states = rows.flatMap((row) => {
    const file = join(root, row.slice(2))
    if (aside.startsWith(root + sep) && file.startsWith(aside + sep)) return []
    const [, stats] = attempt(() => fs.lstatSync(file))
    return [row, stats?.size, stats?.mtimeMs].join(' ')
  })
  return shortDigest(Number(isShallow), states.join('\0'))
}
