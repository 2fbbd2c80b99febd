import { afterEach, beforeEach, expect } from '@jest/globals'

const HUNG_AFTER_MS = 600_000
const endings: (() => unknown)[] = []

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
}
