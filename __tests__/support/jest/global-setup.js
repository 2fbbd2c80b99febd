import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'

const ROOM_BYTES = 2 ** 31

/** Linux has a folder in memory, where files come and go quicker. In a container it is small, or runs no script. */
function memoryFolder() {
  if (
    process.platform !== 'linux' ||
    !/ \/dev\/shm tmpfs rw(?!\S*noexec)/.test(fs.readFileSync('/proc/mounts', 'utf8'))
  )
    return undefined
  const { bavail, bsize } = fs.statfsSync('/dev/shm')
  return bavail * bsize > ROOM_BYTES ? '/dev/shm' : undefined
}

export default function setup() {
  // Every temporary folder of a test run goes under one, which teardown removes.
  const scratch = fs.realpathSync.native(fs.mkdtempSync(path.join(memoryFolder() ?? os.tmpdir(), 'decay-radar-test-')))
  process.env.TEST_SCRATCH = process.env.TMPDIR = scratch
  // Workers then collect garbage less often.
  process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} --max-semi-space-size=64`
  // `aRepo` copies its settings from this, which is quicker than starting git.
  const { PATH, SystemRoot } = process.env
  execFileSync('git', ['init', '--quiet', '--initial-branch=main', '--template=', 'empty'], {
    cwd: scratch,
    env: { PATH, SystemRoot, HOME: scratch, GIT_CONFIG_NOSYSTEM: '1' },
  })
}
