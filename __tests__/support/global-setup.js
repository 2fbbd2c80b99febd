import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'

// Every temporary folder of a test run goes under one, which teardown removes.
export default function setup() {
  process.env.TEST_SCRATCH = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'decay-radar-test-')))
}
