// Prints the table of docs/performance.md. That page lists the arguments.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import { fleetFolder, reportFolder } from './fleet.js'
import { guardianRepository, historyRepository, NOW } from './inputs.js'
import { isolateNetwork, measure, overall } from './measure.js'

const PEERS = ['guardian', 'log4brains', 'adrkit', 'links', 'ctxlint']
const { values: options } = parseArgs({
  options: {
    ...Object.fromEntries(
      [...PEERS, 'catalog-repo', 'fleet-repos', 'reports', 'guide-repos', 'only', 'runs', 'keep'].map((name) => [
        name,
        { type: 'string' },
      ]),
    ),
    cpu: { type: 'boolean' },
  },
})
if (PEERS.some((name) => options[name])) isolateNetwork()

const node = (file) => `"${process.execPath}" "${fileURLToPath(new URL(file, import.meta.url))}"`
const cli = node('../../dist/cli.js')
const scan = `${cli} scan --offline --now ${NOW}`
const scratch = options.keep ?? fs.mkdtempSync(path.join(os.tmpdir(), 'decay-radar-bench-'))

function input(name, generate, size) {
  const folder = path.resolve(scratch, name)
  if (!fs.existsSync(folder)) generate(folder, size)
  return folder
}

const history = (commits, documents) =>
  input(`history-${commits}-${documents}`, historyRepository, {
    commits,
    records: documents / 10,
    lessons: documents * 0.9,
  })

const withGuides = (commits, guides) =>
  input(`guides-${commits}-${guides}`, historyRepository, { commits, records: 0, lessons: 0, guides })

const fleet = () => (options['fleet-repos'] ? path.resolve(options['fleet-repos']) : input('fleet', fleetFolder, 8))

/** Each case gives our command, its folder or folders, and what it is held against: `[name, command, folder]`. */
const CASES = {
  check: () => ({
    work: '`check`, 1,000 Decision Guardian decisions, 14 changed files',
    ours: [`${cli} check --base main --offline`, input('guardian', guardianRepository)],
    against: [['Decision Guardian', options.guardian]],
  }),
  decisions: () => ({
    work: '`scan --only decisions`, 1,000 records',
    ours: [`${scan} --only decisions`, input('records', historyRepository, { commits: 21, records: 1000, lessons: 0 })],
    against: [
      ['log4brains', options.log4brains],
      ['adrkit', options.adrkit],
    ],
  }),
  why: () => ({
    work: '`why` on one file, 1,000 records',
    ours: [
      `${cli} why src/module23/file473.ts --offline --now ${NOW}`,
      input('records', historyRepository, { commits: 21, records: 1000, lessons: 0 }),
    ],
    against: [['`scan --only decisions`', `${scan} --only decisions`]],
  }),
  catalog: () => ({
    work: `\`scan --only catalog\`, ${options['catalog-repo'] ? 'the named repository' : '900 generated entries'}`,
    ours: [`${cli} scan --offline --only catalog`, options['catalog-repo'] ?? history(1000, 1000)],
    against: [['remark-validate-links', options.links]],
  }),
  guides: () => ({
    work: `\`scan --only guides\`, ${options['guide-repos'] ? 'the median of the named repositories' : '50 generated guides'}`,
    ours: [`${cli} scan --offline --only guides`, options['guide-repos']?.split(',') ?? withGuides(1000, 50)],
    against: [['ctxlint', options.ctxlint]],
  }),
  'many-guides': () => ({
    work: '`scan --only guides`, 500 guides, 100,000 commits',
    ours: [`${scan} --only guides`, withGuides(100_000, 500)],
    against: [['`git log -M --name-status`', 'git log -M --name-status']],
  }),
  fleet: () => {
    const out = path.resolve(scratch, 'fleet-reports')
    const count = fs.readdirSync(fleet()).length
    // A repository that fails would look fast, and so would a report that is kept.
    const command = `rm -rf "${out}" && ${cli} fleet . --offline --now ${NOW} --out "${out}" | grep ' ${count} scanned'`
    return {
      work: `\`fleet\`, ${count} ${options['fleet-repos'] ? 'named' : 'generated'} repositories`,
      ours: [command, fleet()],
      against: [['`scan` on one after another', `for one in */; do ${scan} --format json -C "$one" || exit; done`]],
    }
  },
  rollup: () => {
    const count = Number(options.reports ?? 1000)
    const name = `reports-${count}-of-${path.basename(fleet())}`
    return {
      work: `\`rollup --format json\`, ${count.toLocaleString('en')} reports`,
      ours: [`${cli} rollup . --format json`, input(name, reportFolder, { repositories: fleet(), count })],
      against: [],
    }
  },
  version: () => ({
    work: '`--version`',
    ours: [`${cli} --version`, scratch],
    against: [['`node -e 0`', `"${process.execPath}" -e 0`]],
  }),
  documents: () => ({
    work: '`scan`, 10,000 documents, 10,000 commits',
    ours: [scan, history(10_000, 10_000)],
    against: [['a tenth of the documents', scan, history(10_000, 1000)]],
  }),
  commits: () => ({
    work: '`scan`, 100,000 commits, 1,000 documents',
    ours: [scan, history(100_000, 1000)],
    against: [['a tenth of the commits', scan, history(10_000, 1000)]],
  }),
  large: () => ({
    work: '`scan`, 100,000 commits, 10,000 documents',
    ours: [scan, history(100_000, 10_000)],
    against: [
      [
        '`git log -M --name-status` and one markdown-it pass',
        `git log -M --name-status && ${node('markdown-pass.js')}`,
      ],
    ],
  }),
}

const time = ({ milliseconds }) =>
  milliseconds < 2000 ? `${Math.round(milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`

try {
  console.log(`${os.cpus().length} × ${os.cpus()[0].model}, Node ${process.version}\n`)
  console.log('| Work | Time | Peak memory | Against | Its time | Ratio |\n| --- | --- | --- | --- | --- | --- |')
  for (const name of options.only?.split(',') ?? Object.keys(CASES)) {
    if (!CASES[name]) throw new Error(`--only takes some of ${Object.keys(CASES).join(',')}.`)
    const { work, ours, against } = CASES[name]()
    const named = against.filter(([, command]) => command)
    const jobsIn = (folder) => [['', ours[0]], ...named].map(([, command, cwd = folder]) => ({ command, cwd }))
    const [own, ...others] = overall(
      [ours[1]].flat().map((folder) => measure(jobsIn(folder), Number(options.runs ?? 5), options.cpu)),
    )
    const comparisons = others.map((other, index) => [
      named[index][0],
      time(other),
      (own.milliseconds / other.milliseconds).toFixed(2),
    ])
    for (const comparison of comparisons.length > 0 ? comparisons : [['no peer named', '', '']]) {
      console.log(`| ${[work, time(own), `${Math.round(own.megabytes)} MB`, ...comparison].join(' | ')} |`)
    }
  }
} finally {
  if (!options.keep) fs.rmSync(scratch, { recursive: true, force: true })
}
