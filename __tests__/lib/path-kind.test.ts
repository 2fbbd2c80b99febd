import { describe, expect, it } from '@jest/globals'
import { readEntries } from '../../src/features/catalog/entries.js'
import { changeFolders } from '../../src/features/changes/layouts.js'
import { readArtifacts } from '../../src/features/decisions/artifacts.js'
import { guardianPaths } from '../../src/features/decisions/guardian/read.js'
import { findCandidates } from '../../src/features/decisions/reading/discover.js'
import { pathKind } from '../../src/lib/path-kind.js'
import { aRepo } from '../support/repo.js'

const MEMORY = ['docs/adr/0001-a.md', '.decispher/a.md', '.forgeplan/notes/a.md', 'spec/changes/a/tasks.md']
const TEST_DATA = ['testdata', 'pkg/test-data', 'Tests', 'e2e', 'src/__fixtures__', 'src/testFixtures', 'api_tests']
const under = (folders: string[]) => folders.flatMap((folder) => MEMORY.map((path) => `${folder}/${path}`))

/** Those of the paths that some reader takes. */
async function taken(paths: string[], settings?: object) {
  const repo = aRepo().commit(Object.fromEntries(paths.map((path) => [path, '# A\n'])))
  const { workspace, config } = await repo.sources({ config: settings })
  const found = [
    ...findCandidates(workspace, config).map(({ path }) => path),
    ...readEntries(workspace, config).entries.map(({ path }) => path),
    ...guardianPaths(workspace, config),
    ...readArtifacts(workspace, config).artifacts.map(({ path }) => path),
    ...changeFolders(workspace).map(({ path }) => `${path}/tasks.md`),
  ]
  return paths.filter((path) => found.includes(path))
}

describe('test and fixture folders', () => {
  it('are skipped by every reader, as are examples and vendored code', async () => {
    const specimens = ['docs/adr/examples/0001-a.md', '.decispher/templates/a.md']
    expect(await taken([...under([...TEST_DATA, 'examples', 'samples', 'third_party']), ...specimens])).toEqual([])
  })

  it('hold no product code', () => {
    expect(TEST_DATA.filter((folder) => pathKind(`${folder}/a.ts`) !== 'test')).toEqual([])
    const product = ['src/eval', 'src/templates', 'contest', 'src/testing']
    expect(product.filter((folder) => pathKind(`${folder}/a.ts`) !== 'source')).toEqual([])
  })

  it('take no real place with them', async () => {
    const paths = [
      ...MEMORY,
      ...['test-failures', 'tests', 'testing', 'fixtures'].map((category) => `docs/solutions/${category}/a.md`),
      ...under(['packages/templates', 'apps/demo', 'latest', 'testing']),
      ...['docs/adr/tests/0002-a.md', '.decispher/tests/a.md', 'specs/adr/0001-a.md', 'specs/001-load-tests/tasks.md'],
      ...['spec/changes/fix-tests/tasks.md', 'openspec/changes/fixtures/tasks.md'],
    ]
    expect(await taken(paths)).toEqual(paths)
  })

  it('are read where the configuration names them', async () => {
    const paths = ['tests/adr/0001-a.md', 'tests/.decispher/a.md', 'tests/.forgeplan/notes/a.md']
    const decisions = { paths: ['tests/adr'], deferredNotes: [paths[2]] }
    expect(await taken(paths, { decisions, check: { guardianPaths: ['tests/.decispher'] } })).toEqual(paths)
  })
})
