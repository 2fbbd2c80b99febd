import fs from 'node:fs'
import { dirname, join } from 'node:path'
import type { TreeWriter } from '../core/workspace.js'
import { folderOf } from '../lib/paths.js'

export function treeWriter(root: string): TreeWriter {
  const prepared = (path: string): string => {
    const file = join(root, path)
    fs.mkdirSync(dirname(file), { recursive: true })
    return file
  }
  return {
    write(path, bytes) {
      const file = prepared(path)
      const mode = fs.statSync(file, { throwIfNoEntry: false })?.mode
      // A full disk must not leave half a file.
      const draft = join(dirname(file), `.decay-radar-${process.pid}.tmp`)
      try {
        fs.writeFileSync(draft, bytes, { flag: 'wx' })
        if (mode !== undefined) fs.chmodSync(draft, mode)
        fs.renameSync(draft, file)
      } finally {
        fs.rmSync(draft, { force: true })
      }
    },
    rename(from, to) {
      fs.renameSync(join(root, from), prepared(to))
    },
    remove(path) {
      fs.rmSync(join(root, path))
    },
    prune(folder) {
      for (let path = folder; path !== ''; path = folderOf(path)) {
        try {
          fs.rmdirSync(join(root, path))
        } catch (error) {
          if ((error as NodeJS.ErrnoException).code !== 'ENOENT') return
        }
      }
    },
  }
}
