import { describe, expect, it } from '@jest/globals'
import { analyzeDecisions } from '../../../src/features/decisions/scan.js'
import { aGitHub } from '../../support/github/index.js'
import { aRepo, type Files } from '../../support/repo.js'
import { analyze, PATH, record } from './support.js'

const WHOLE = record('Accepted', '## Decision\n\nUse a queue.')
const filled = (paths: string[], text = WHOLE) => Object.fromEntries(paths.map((path) => [path, text]))

async function found(files: Files, config?: object) {
  return (await analyze(files, { config })).section.records.map(({ path }) => path)
}

describe('finding records', () => {
  it('looks in every kind of folder', async () => {
    const folders = [
      ...['adr', 'ADR', '_adr', 'doc/adr', 'docs/decisions', 'docs/team/adrs', 'docs/architecture/decisions'],
      ...['docs/architecture-decisions', 'platform-decision-records/web', '.forgeplan/adrs', '.forge/adr'],
      ...['packages/x/docs/adr', 'packages/templates/docs/adr', 'modules/x/pages/adr', 'docs/adr/superseded'],
    ]
    // The prefix keeps `adr` and `ADR` apart where the file system does not.
    const paths = folders.map((folder) => `${folder === 'ADR' ? 'ops/' : ''}${folder}/0001-queues.md`).sort()
    expect(await found(filled(paths, '# Use queues\n'))).toEqual(paths)
  })

  it('follows pointer files, and takes an adr- prefix anywhere', async () => {
    const paths = ['docs/architecture/adr-001-queues.md', 'log/0001-queues.md', 'web/why/20260101-queues.md']
    const pointers = { '.adr-dir': 'log\n', '.log4brains.yml': 'project:\n  packages:\n    - adrFolder: ./web/why\n' }
    expect(await found({ ...filled(paths, record()), ...pointers, 'docs/architecture/map.md': record() })).toEqual(
      paths,
    )
  })

  it('tells a folder of numbered records by its content, and not a tutorial or an RFC', async () => {
    const files = {
      ...filled(['security/001-keys.md', 'security/overview.md', 'rfcs/0001-keys.md', 'specs/001-keys.md']),
      'security/002-logs.md': record(),
      ...filled(['guide/001-start.md', 'guide/002-next.md'], record()),
    }
    expect(await found(files)).toEqual(['security/001-keys.md', 'security/002-logs.md'])
  })

  it('takes the index of a folder for each record, and not its attachments', async () => {
    const paths = ['_adr/12/index.adoc', 'decisions/2024-03-01_queues/README.md', 'decisions/streams/README.md']
    const others = ['_adr/12/notes.md', 'decisions/streams/index.md', 'decisions/web/README.md']
    const files = { ...filled([...paths, ...others]), 'decisions/web/README.md': '# Web\n\nStatus: active\n' }
    expect(await found(files)).toEqual(paths)
  })

  it('leaves out templates, indexes and lookalikes without a word', async () => {
    const inFolder = ['README', 'index', '000-index', 'AGENTS', 'template', '_template', 'adr.template', 'adr-template']
    const { section, skipped } = await analyze({
      ...filled([...inFolder, '0000-template', 'adr000-template', '999-adr-template'].map((n) => `docs/adr/${n}.md`)),
      ...filled(['tests/docs/adr/0001-a.md', 'src/__fixtures__/adr/0001-a.md', 'templates/adr/0001-a.md']),
      ...filled(['.claude/skills/adr/0001-a.md', '.forgeplan/evidence/adr-001-a.md', 'docs/adr/assets/0001-a.md']),
      '_adr/0/index.adoc': '---\ntitle: ADR Template\nstatus: Approved\n---\n',
      'docs/adr/0000-new.md': '# {short title}\n\nStatus: Approved\n',
      'site/decisions/0001-queues.rst': '.. include:: ../../docs/adr/0001-queues.rst\n',
    })
    expect([section.records, skipped]).toEqual([[], []])
  })

  it('keeps real records with the name of a template or an index', async () => {
    const names = ['0000-use-records', '0001-email-template-engine', '0002-adr-template', '0003-license', '0004-agents']
    const paths = names.map((name) => `docs/adr/${name}.md`)
    expect(await found(filled(paths))).toEqual(paths)
  })

  it('says why a file was skipped, and reads the rest', async () => {
    const { section, skipped } = await analyze({
      [PATH]: record(),
      'docs/adr/0001-empty.md': '\n',
      'docs/adr/0002-binary.md': Buffer.from([1, 0, 2]),
      'docs/adr/0003-unfilled.md': '# [short title]\n',
      'docs/adr/process.md': '# How we decide\n',
    })
    expect(section.records).toHaveLength(1)
    expect(skipped.map(({ reason }) => reason)).toEqual([
      'it is empty',
      expect.stringContaining('binary'),
      'its title is still that of a template',
      'it has no status and no decision section',
    ])
  })

  it('adds and excludes what the configuration names', async () => {
    const files = filled([PATH, 'docs/adr/old/0001-a.md', 'wiki/queues.md', 'tests/adr/0001-a.md'])
    const decisions = { paths: ['wiki', 'tests/adr/*.md'], exclude: 'docs/adr/old' }
    expect(await found(files, { decisions })).toEqual([PATH, 'tests/adr/0001-a.md', 'wiki/queues.md'])
  })
})

describe('many records in one file', () => {
  const entry = (number: number, status: string) => `## ADR-00${number}: Choice ${number}\n\n**Status**: ${status}\n\n`

  it('reads each with its own status, links and triggers', async () => {
    const text = `# Log\n\n${entry(1, 'Superseded by ADR-002')}${entry(2, 'Accepted')}Review by: 2026-02-01\n\n## Glossary\n\nReview by: 2020-01-01\n`
    const { section, findings } = await analyze({ 'DECISIONS.md': text })
    expect(section.records).toMatchObject([
      { id: 'ADR-001', title: 'Choice 1', status: 'superseded', successorIds: ['ADR-002'], triggers: [] },
      { id: 'ADR-002', status: 'accepted', triggers: [{ line: 11, state: 'fired' }] },
    ])
    expect(findings).toMatchObject([{ rule: 'trigger-fired', line: 11 }])
  })

  it('takes it for an index when its records have files, but not those of another package', async () => {
    const log = entry(7, 'Accepted') + entry(8, 'Accepted')
    const { section, skipped } = await analyze({
      [PATH]: record(),
      'docs/decisions.md': log,
      'web/decisions.md': log,
      'web/tasks/x/adr.md': log,
    })
    expect(section.records.map(({ path }) => path)).toEqual([PATH, 'web/decisions.md', 'web/decisions.md'])
    expect(skipped).toEqual([
      { path: 'docs/decisions.md', reason: expect.stringContaining('sums up'), isSetAside: true },
    ])
  })
})

describe('.forge branch roots', () => {
  const [BASE, SHARED] = ['.forge/adr/0001-base.md', '.forge/adr/0002-shared.md']
  const ON_BRANCH = ['.forge/branch/feat/x/adr/0002-shared.md', '.forge/branch/feat/x/adr/260601-101500-new.md']
  const forge = () => aRepo().commit(filled([BASE, SHARED, ...ON_BRANCH, '.forge/branch/other/adr/0003-other.md']))
  const pathsIn = async (sources: Parameters<typeof analyzeDecisions>[0]) =>
    (await analyzeDecisions(sources)).section.records.map(({ path }) => path)

  it("lays the branch's root over the base", async () => {
    const repo = forge()
    expect(await pathsIn(await repo.sources())).toEqual([BASE, SHARED])
    expect(await pathsIn(await repo.branch('feat/x').sources())).toEqual([BASE, ...ON_BRANCH])
  })

  it('warns on a detached HEAD, unless the setting or the pull request names the branch', async () => {
    const repo = forge()
    repo.git('switch', '--quiet', '--detach')
    const sources = await repo.sources()
    expect((await analyzeDecisions(sources)).signals.at(-1)).toMatchObject({
      state: 'unavailable',
      reason: expect.stringContaining('detached'),
    })
    expect(await pathsIn({ ...sources, headBranch: 'feat/x' })).toEqual([BASE, ...ON_BRANCH])
    const configured = await repo.sources({ config: { decisions: { forgeBranch: 'feat/x' } } })
    expect(await pathsIn({ ...configured, headBranch: 'other' })).toEqual([BASE, ...ON_BRANCH])
  })

  it("warns when its default branch is not GitHub's", async () => {
    const [repo, github] = [forge(), await aGitHub()]
    const signal = async () => (await analyzeDecisions(await github.sources(repo))).signals.at(-1)
    expect(await signal()).toMatchObject({ name: 'forge-branch-records', state: 'ok' })
    repo.commit({ '.forge/config.json': '{ "defaultBranch": "trunk" }' })
    expect(await signal()).toMatchObject({ state: 'unavailable', reason: expect.stringContaining('trunk') })
  })
})
