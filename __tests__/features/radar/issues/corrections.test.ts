import { describe, expect, it } from '@jest/globals'
import { isDocsOnly } from '../../../../src/features/radar/issues/files.js'
import { aGitHub } from '../../../support/github/index.js'
import { aShop, at, scanIssues } from './support.js'

const BUG = { title: 'Stale prices after deploy', body: 'See `src/cache.ts`.', labels: ['bug'] }

async function scanTwo(first: object, second: object = first, hasIssueTypes = true) {
  const github = Object.assign(await aGitHub(), { hasIssueTypes })
  github.addIssue({ ...BUG, createdAt: at('06-01'), ...first })
  github.addIssue({ ...BUG, createdAt: at('06-10'), ...second })
  github.addPull({ number: 7, mergedAt: at('06-02'), files: ['README.md'] })
  return scanIssues(aShop(), github)
}

describe('two similar reports', () => {
  it.each([
    ['name one file', {}, 1],
    ['are both closed', { closedAt: at('06-11') }, 0],
    ['have the type Enhancement', { type: 'Enhancement' }, 0],
    ['have the type Bug', { type: 'Bug', labels: ['question'] }, 1],
    ['are labelled duplicate', { labels: ['bug', 'status: duplicate'] }, 0],
    ['are labelled invalid', { labels: ['bug', 'Invalid'] }, 0],
    ['are labelled wontfix', { labels: ['bug', 'won’t fix'] }, 0],
    ['are labelled invalid-state', { labels: ['bug', 'invalid-state'] }, 1],
    ['share a permalink', { body: 'https://example.com/acme/shop/blob/main/src/cache.ts#L3' }, 0],
    ['share a stack frame', { body: '```\n    at load (/app/src/cache.ts:3:9)\n```' }, 0],
    ['share a Python frame', { body: '  File "/app/src/cache.ts", line 3, in load' }, 0],
    ['number their frames', { body: '#1  0x00f1 in load ()\n#2  0x00f2 in main ()' }, 0],
    ['share a version', { body: 'Error: v2.10.1-beta.3' }, 0],
    ['share a hash', { body: 'fatal: 3f2a9c1d5e7b' }, 0],
  ])('that %s (%j) make %i classes', async (_, both, count) => {
    expect((await scanTwo(both)).candidates).toHaveLength(count)
  })

  it('are not similar by a version or a hash in their titles', async () => {
    const titled = (word: string) => ({ title: `${word} v2.1.0-rc1 3f2a9c1` })
    expect((await scanTwo(titled('Crash'), titled('Slow'))).candidates).toEqual([])
  })

  it('are read on a server that knows no issue types', async () => {
    expect((await scanTwo({}, {}, false)).candidates).toHaveLength(1)
  })
})

describe('a bug that is reported again', () => {
  const closedBy = (closer: object) => scanTwo({ state: 'closed', closings: [{ at: at('06-02'), ...closer }] }, {})

  it('came back only if a change had closed it', async () => {
    expect((await closedBy({ pullRequest: 7 })).findings).toMatchObject([
      { rule: 'regression-unguarded', queued: false },
    ])
    expect((await closedBy({})).evidence.comebacks).toEqual([])
  })

  it('is not judged by our pull request of the same number, when another repository closed it', async () => {
    const { findings, evidence } = await closedBy({ pullRequest: 7, repository: 'acme/engine' })
    expect([findings, evidence.falseCloses, evidence.comebacks.map(({ guards }) => guards)]).toEqual([
      [],
      [],
      [undefined],
    ])
  })
})

it('takes a text file for a document only by its name or folder', () => {
  const paths = ['deps.txt', 'config/hosts.txt', 'README.txt', 'docs/setup.txt', 'CHANGES.txt']
  expect(paths.map((path) => isDocsOnly([path]))).toEqual([false, false, true, true, true])
})
