import fs from 'node:fs'

export default function teardown() {
  fs.rmSync(process.env.TEST_SCRATCH, { recursive: true, force: true, maxRetries: 3 })
}
