// Generated repositories. The same size always gives the same bytes.
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'

export const NOW = '2026-06-15T12:00:00Z'
const FIVE_YEARS = 5 * 365 * 86_400

function random(seed) {
  let state = seed
  return (below) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * below)
}

const SYLLABLES = 'ba ko ri mu sel tan dor vi qua len fo ga pri nu zet hol ca me stra win'.split(' ')

/** Words of a vocabulary in which a few are common and most are rare, as in real text. */
function words(pick, count) {
  const word = () => {
    const rank = Math.floor(8000 ** (pick(1000) / 1000))
    return [1, 20, 400].map((place) => SYLLABLES[Math.floor(rank / place) % 20]).join('')
  }
  return Array.from({ length: count }, word).join(' ')
}

const paragraphs = (pick, count) => Array.from({ length: count }, () => `${words(pick, 60)}.`).join('\n\n')
const sourcePath = (index) => `src/module${Math.floor(index / 20)}/file${index}.ts`
const source = (index, version) =>
  Array.from(
    { length: 5 },
    (_, part) =>
      `export function step${part}(input) {\n  return input + ${index} + ${version % 5 === part ? version : 0}\n}\n`,
  ).join('\n')

function record(pick, number, cited) {
  const id = String(number).padStart(4, '0')
  const title = `Use ${words(pick, 3)}`
  const front = `---\nschemaVersion: 0.1.0\nid: "${id}"\ntitle: ${title}\nstatus: accepted\ndate: 2025-03-01\ndeciders: ["@maintainer"]\nreviewBy: ${number % 100 === 0 ? 2026 : 2027}-03-01\n---\n`
  const body = `\n# ${title}\n\n## Context\n\n${paragraphs(pick, 2)}\n\n## Decision\n\nSee \`${cited}\`. ${paragraphs(pick, 1)}\n\n## Consequences\n\n${paragraphs(pick, 1)}\n`
  return [`docs/adr/${id}-${title.toLowerCase().replaceAll(' ', '-')}.md`, front + body]
}

function lesson(pick, number, cited) {
  const title = words(pick, 6)
  const front = `---\ntitle: ${title}\ndate: 2025-03-01\ntags: [${words(pick, 3).replaceAll(' ', ', ')}]\nproblem: ${words(pick, 12)}\n---\n`
  const body = `\n# ${title}\n\n## Problem\n\n${paragraphs(pick, 3)}\n\n## Fix\n\n- In \`${cited}\`, ${words(pick, 20)}.\n\n${paragraphs(pick, 3)}\n`
  return [`docs/solutions/topic${number % 20}/lesson-${number}.md`, front + body]
}

/** Agent instructions that name a path, a symbol, a script and a tree. */
function guide(pick, number, cited) {
  const tree = `src/\n├── module${number % 100}/\n│   └── file${(number % 100) * 20}.ts\n└── module99/`
  const body = `# Package ${number}\n\n${paragraphs(pick, 3)}\n\nStart in \`${cited}\`, with \`helperOf${pick(2000)}()\`. Run \`npm run task${number % 50}\`.\n\n\`\`\`\n${tree}\n\`\`\`\n\n${paragraphs(pick, 3)}\n`
  return [`packages/package${number}/AGENTS.md`, body]
}

/** Every 250th version renames a script. */
function manifest(version) {
  const scripts = range(50).map((index) => [
    index < version / 250 ? `job${index}` : `task${index}`,
    `node step${index}.js`,
  ])
  return ['package.json', JSON.stringify({ version: `1.0.${version}`, scripts: Object.fromEntries(scripts) }, null, 2)]
}

/** A commit is `{ branch, time, message, files: [path, text][], renames: [from, to][] }`. */
function importCommits(folder, commits) {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`
  const stream = commits.map(({ branch = 'main', time, message, files = [], renames = [] }) =>
    [
      `commit refs/heads/${branch}\ncommitter Bench <bench@example.invalid> ${Math.floor(time)} +0000\n${data(message)}`,
      branch === 'main' ? '' : 'from refs/heads/main\n',
      ...renames.map(([from, to]) => `R ${from} ${to}\n`),
      ...files.map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`),
    ].join(''),
  )
  fs.mkdirSync(folder, { recursive: true })
  const git = (args, input) => execFileSync('git', args, { cwd: folder, input, stdio: 'pipe' })
  git(['init', '--quiet', '--initial-branch=main'])
  git(['fast-import', '--quiet'], stream.join('\n'))
  git(['checkout', '--quiet', '--force', commits.at(-1).branch ?? 'main'])
}

const END = Date.parse(NOW) / 1000
const range = (count) => Array.from({ length: count }, (_, index) => index)

/** 1,000 Decision Guardian decisions, a fifth with content rules, and a branch that changes 14 files. */
export function guardianRepository(folder) {
  const pick = random(1)
  const decisions = range(1000).map((index) => {
    const rule = {
      type: 'file',
      pattern: `src/module${index}/*.ts`,
      content_rules: [{ mode: 'string', patterns: ['return'] }],
    }
    const scope =
      index % 5 === 0
        ? `**Rules**:\n\`\`\`json\n${JSON.stringify(rule, null, 2)}\n\`\`\``
        : `**Files**:\n- \`src/module${index}/**\``
    return `<!-- DECISION-GEN-${index} -->\n## Decision: ${words(pick, 4)}\n**Status**: Active\n**Date**: 2026-01-01\n**Severity**: Warning\n${scope}\n\n### Context\n${words(pick, 40)}.\n\n---\n`
  })
  const files = (count, version) => range(count).map((index) => [sourcePath(index * 20), source(index, version)])
  importCommits(folder, [
    {
      time: END - 200,
      message: 'Start',
      files: [['.decispher/decisions.md', decisions.join('\n')], ...files(1000, 0)],
    },
    { branch: 'feature', time: END - 100, message: 'Change', files: files(14, 1) },
  ])
}

/** Five years of commits on 2,000 source files, of which one in a hundred is renamed, with documents that cite them. */
export function historyRepository(folder, { commits, records, lessons, guides = 0 }) {
  const pick = random(2)
  const paths = range(2000).map(sourcePath)
  const documents = [
    ...range(records).map((index) => record(pick, index + 1, paths[pick(2000)])),
    ...range(lessons).map((index) => lesson(pick, index, paths[pick(2000)])),
    ...range(guides).map((index) => guide(pick, index, paths[pick(2000)])),
  ]
  const log4brains = ['.log4brains.yml', 'project:\n  name: bench\n  tz: UTC\n  adrFolder: ./docs/adr\n']
  const start = {
    time: END - FIVE_YEARS,
    message: 'Start',
    files: [log4brains, ...paths.map((path, index) => [path, source(index, 0)])],
  }
  const later = range(commits - 1).map((index) => {
    const share = (total) => [index, index + 1].map((step) => Math.floor((step * total) / (commits - 1)))
    const renames = range(20)
      .slice(...share(20))
      .map((nth) => [paths[nth * 100], (paths[nth * 100] = `lib/moved${nth}.ts`)])
    const file = pick(2000)
    // Where there are guides, a manifest keeps changing, and symbols leave the code half-way.
    const helper = guides > 0 && index < commits / 2 ? `export const helperOf${file} = 1\n` : ''
    const manifests = guides > 0 && index % 20 === 0 ? [manifest(index / 20)] : []
    return {
      time: END - FIVE_YEARS + ((index + 1) * FIVE_YEARS) / commits,
      message: `${['fix', 'feat', 'chore', 'refactor'][pick(4)]}: ${words(pick, 6)} (#${index + 1})\n\n${words(pick, 25)}`,
      renames,
      files: [
        [paths[file], source(file, index + 1) + helper],
        ...manifests,
        ...documents.slice(...share(documents.length)),
      ],
    }
  })
  importCommits(folder, [start, ...later])
}
