import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'

export default function setup() {
  // Every temporary folder of a test run goes under one, which teardown removes.
  const scratch = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'decay-radar-test-')))
  process.env.TEST_SCRATCH = scratch
  // `aRepo` copies this, which is quicker than starting git.
  const { PATH, SystemRoot } = process.env
  execFileSync('git', ['init', '--quiet', '--initial-branch=main', '--template=', 'empty'], {
    cwd: scratch,
    env: { PATH, SystemRoot, HOME: scratch, GIT_CONFIG_NOSYSTEM: '1' },
  })
}
