// Inputs for the rows of `fleet` and `rollup`.
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { historyRepository, NOW } from './inputs.js'

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url))

/** A folder of repositories of unequal size. */
export function fleetFolder(folder, count) {
  for (let index = 1; index <= count; index++) {
    const size = { commits: 250 * index, records: 10 * index, lessons: 30 * index }
    historyRepository(path.join(folder, `service-${index}`), size)
  }
}

/** The reports of a folder of repositories, copied in turn under other names until there are `count`. */
export function reportFolder(folder, { repositories, count }) {
  const originals = `${folder}-originals`
  execFileSync(process.execPath, [CLI, 'fleet', repositories, '--now', NOW, '--out', originals], { stdio: 'ignore' })
  const reports = fs.readdirSync(originals).map((name) => JSON.parse(fs.readFileSync(path.join(originals, name))))
  fs.mkdirSync(folder)
  for (let index = 0; index < count; index++) {
    const repository = { name: `acme/service-${index}`, url: `https://git.example.invalid/acme/service-${index}` }
    const report = { ...reports[index % reports.length], repository }
    fs.writeFileSync(path.join(folder, `${index}.json`), JSON.stringify(report, null, 2))
  }
}
