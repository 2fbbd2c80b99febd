import type { FileChange } from '../core/edit.js'
import type { TreeWriter } from '../core/workspace.js'
import { messageOf } from '../lib/errors.js'
import { folderOf } from '../lib/paths.js'

const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

interface Step {
  run(): void
  undo(): void
}

function stepsOf(writer: TreeWriter, { before, after }: FileChange): Step[] {
  const put = (path: string, bytes?: Buffer) => () => {
    if (bytes) writer.write(path, bytes)
    else writer.remove(path)
  }
  const rename = (from: string, to: string) => () => {
    writer.rename(from, to)
  }
  const steps: Step[] = []
  if (before && after && before.path !== after.path) {
    steps.push({ run: rename(before.path, after.path), undo: rename(after.path, before.path) })
  }
  const path = (after ?? before)?.path
  if (path !== undefined && !(before && after?.bytes.equals(before.bytes))) {
    steps.push({ run: put(path, after?.bytes), undo: put(path, before?.bytes) })
  }
  return steps
}

/** Gives the errors of the steps that could not be undone. */
function rollBack(done: readonly Step[]): string[] {
  return done.toReversed().flatMap((step) => {
    try {
      step.undo()
      return []
    } catch (error) {
      return messageOf(error)
    }
  })
}

function applyOrRollBack(writer: TreeWriter, changes: readonly FileChange[]): void {
  const pruneAround = (side: keyof FileChange): void => {
    for (const change of changes) writer.prune(folderOf(change[side]?.path ?? ''))
  }
  const done: Step[] = []
  try {
    for (const step of changes.flatMap((change) => stepsOf(writer, change))) {
      step.run()
      done.push(step)
    }
  } catch (error) {
    const stuck = rollBack(done)
    pruneAround('after')
    const outcome =
      stuck.length === 0 ? 'Nothing was changed.' : `Undoing it failed too (${stuck.join('; ')}): see \`git status\`.`
    throw new Error(`The edit could not be written (${messageOf(error)}). ${outcome}`, { cause: error })
  }
  pruneAround('before')
}

/** Makes all of the changes or, when one fails, none. An interrupt comes too late once the first write is due. */
export function applyChanges(writer: TreeWriter, changes: readonly FileChange[]): void {
  const carryOn = (): void => undefined
  for (const signal of INTERRUPTS) process.on(signal, carryOn)
  try {
    applyOrRollBack(writer, changes)
  } finally {
    for (const signal of INTERRUPTS) process.off(signal, carryOn)
  }
}
