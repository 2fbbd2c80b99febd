import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { afterAll, afterEach, beforeEach, expect } from '@jest/globals'

const HUNG_AFTER_MS = 600_000
const endings: (() => unknown)[] = []
const folders: string[] = []

/** A folder is removed much faster before the disk has been given its files, so none waits for the end of the run. */
export function removedAfterThisFile(folder: string) {
  folders.push(folder)
  return folder
}

/** For support code, which cannot call `afterEach`: it loads once for many test files. */
export function afterThisTest(ending: () => unknown) {
  endings.push(ending)
}

/** The loader calls this for each test file. */
export function addHooks() {
  // The runner has no time limit of its own.
  beforeEach(() => {
    const timer = setTimeout(() => {
      throw new Error(`This test hangs: ${expect.getState().currentTestName}`)
    }, HUNG_AFTER_MS)
    afterThisTest(() => clearTimeout(timer))
  })
  afterEach(() => Promise.all(endings.splice(0).map((ending) => ending())))
  afterAll(() => {
    const done = folders.splice(0)
    if (process.platform !== 'win32' && done.length > 20) spawnSync('rm', ['-rf', ...done])
    else for (const folder of done) fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
  })
}
