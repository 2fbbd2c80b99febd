import fs from 'node:fs'
import { isAbsolute, relative } from 'node:path'
import type { Workspace } from '../core/workspace.js'
import type { EditRequest } from '../features/index.js'
import { isMarkdown, resolvePath } from '../lib/paths.js'
import { EDIT_COMMANDS } from '../scan/commands.js'

// A person types a path from where they stand (`prefix`), from the root, or in full. The core knows only the root.

/** The first reading of `typed` that fits. */
function placeOf({ root }: Workspace, prefix: string, typed: string, fits: (path: string) => boolean): string {
  const inside = isAbsolute(typed) && fs.existsSync(typed) ? relative(root, fs.realpathSync.native(typed)) : undefined
  const slashed = (inside ?? typed).replaceAll('\\', '/')
  const readings = [inside === undefined ? resolvePath(prefix, slashed) : undefined, resolvePath('', slashed)]
  // Anything else, such as an id, stays as typed.
  return readings.find((path) => path !== undefined && path !== '' && fits(path)) ?? typed
}

/** A bare word is a category, a tag or a keyword, wherever it is typed. */
export function scopeFromRoot(workspace: Workspace, prefix: string, scope: string | undefined): string | undefined {
  if (scope === undefined || !/[/\\.]/.test(scope)) return scope
  return placeOf(workspace, prefix, scope, (path) =>
    isMarkdown(path) ? workspace.hasFile(path) : workspace.hasFolder(path),
  )
}

export function withRootPaths(workspace: Workspace, prefix: string, request: EditRequest): EditRequest {
  const file = (typed: string): string => placeOf(workspace, prefix, typed, (path) => workspace.hasFile(path))
  const fileOrFolder = (typed: string): string =>
    placeOf(workspace, prefix, typed, (path) => workspace.hasFile(path) || workspace.hasFolder(path))
  const newFile = (typed: string): string =>
    !/^\.{0,2}[/\\]/.test(typed) && workspace.hasFolder(typed.split(/[/\\]/)[0] ?? '')
      ? typed
      : placeOf(workspace, prefix, typed, () => true)

  const scope = (typed: string | undefined): string | undefined => scopeFromRoot(workspace, prefix, typed)
  const command = EDIT_COMMANDS.find(({ name }) => name === request.command)
  return command?.withRootPaths?.(request, { file, fileOrFolder, newFile, scope }) ?? request
}
