import { describe, expect, it } from '@jest/globals'
import { aProject, change, fixThrice, radarOf } from '../../support/radar.js'

const CACHE = 'src/cache.ts'

describe('a seam', () => {
  it('is a file with three separate fixes, and takes its companions along', async () => {
    const repo = fixThrice(aProject(CACHE, 'src/keys.ts'), [CACHE, 'src/keys.ts'])
    const { targets, findings } = await radarOf(repo)
    expect(targets).toMatchObject([
      { id: 'RADAR-cache', kind: 'seam', paths: [CACHE, 'src/keys.ts'], functions: ['load()'], age: 'recent' },
    ])
    expect(targets[0]?.headline).toBe('3 fixes over 9 days')
    expect(findings).toMatchObject([{ id: 'RADAR-cache', rule: 'radar-target', path: CACHE, evidence: { length: 3 } }])
  })

  it.each([
    ['load', 1],
    ['save', 0],
  ])('of two fixes needs a shared function (second in %s)', async (name, count) => {
    const repo = change(aProject(CACHE), '2026-06-02', 'fix: a', CACHE)
    expect((await radarOf(change(repo, '2026-06-05', 'fix: b', CACHE, name))).targets).toHaveLength(count)
  })

  it('names a method whose signature takes several lines, and no function for lines outside one', async () => {
    const method = 'class Cache {\n  private async refill(\n    key: string,\n  ) {\n    return loadValue + 0\n  }\n}\n'
    const constant = 'function first(key) {\n  return key\n}\nconst limit = loadValue + 0\n'
    const repo = aProject().commit({ 'a.ts': method, 'b.ts': constant })
    const { targets } = await radarOf(fixThrice(fixThrice(repo, 'a.ts'), 'b.ts', 4))
    expect(targets.map(({ functions }) => functions)).toEqual([['refill()'], []])
  })

  it.each([
    ['a type', 'function first(key) {\n  return key\n}\nexport type Limit = {\n  most: loadValue + 0\n}\n'],
    [
      'its caller',
      'function build() {\n  use({\n    handler() {\n      go()\n    },\n  })\n  return loadValue + 0\n}\n',
    ],
  ])('does not name the function above lines that lie in %s', async (_, text) => {
    const { targets } = await radarOf(fixThrice(aProject().commit({ 'a.ts': text }), 'a.ts'))
    expect(targets).toMatchObject([{ functions: [] }])
  })

  it('says how many it found', async () => {
    const { signals } = await radarOf(fixThrice(aProject(CACHE), CACHE))
    expect(signals).toContainEqual({ name: 'radar-seams', state: 'ok', reason: '1 seam' })
  })

  it('is not a file fixed on one day, or within one pull request', async () => {
    const repo = aProject(CACHE, 'src/cart.ts')
    for (const minute of [1, 2, 3]) change(repo, `2026-06-01T10:0${minute}:00Z`, `fix: a (#${minute})`, CACHE)
    repo.branch('topic')
    for (const day of [3, 4, 5]) change(repo, `2026-06-0${day}`, 'fix: b', 'src/cart.ts')
    const { targets, setAside } = await radarOf(
      repo.switch('main').merge('topic', 'Merge pull request #9 from a/topic'),
    )
    expect([targets, setAside.concentrated.map(({ path }) => path)]).toEqual([[], [CACHE, 'src/cart.ts']])
  })

  it('counts the pull requests inside a merged release branch', async () => {
    const repo = aProject(CACHE).branch('dev')
    for (const day of [3, 4, 5]) {
      change(repo.branch(`topic-${day}`), `2026-06-0${day}`, 'fix: a', CACHE)
      repo.switch('dev').merge(`topic-${day}`, `Merge pull request #${day} from a/topic`)
    }
    repo.switch('main').merge('dev', 'Merge pull request #9 from a/dev')
    expect((await radarOf(repo)).targets).toMatchObject([{ headline: '3 fixes over 3 days' }])
  })

  it('is never a test, manifest, workflow, excluded file or deleted file', async () => {
    const paths = ['a.test.ts', 'package.json', '.github/workflows/ci.yml', 'copies/a.ts', 'src/gone.ts']
    const repo = fixThrice(aProject(...paths), paths).commit({ 'src/gone.ts': null }, 'chore: drop')
    const { targets, setAside } = await radarOf(repo, { config: { radar: { exclude: 'copies' } } })
    expect([targets, setAside.ci]).toEqual([[], [{ path: '.github/workflows/ci.yml', fixes: 3, days: 3 }]])
  })

  it('does not come from bots, cosmetic fixes or sweeps', async () => {
    const many = Array.from({ length: 9 }, (_, index) => `src/f${index}.ts`)
    const repo = fixThrice(aProject(CACHE, 'src/b.ts', ...many), many)
    for (const day of [11, 12, 13]) change(repo, `2026-06-${day}`, 'fix: typo', 'src/b.ts')
    expect((await radarOf(fixThrice(repo.by('renovate[bot]'), CACHE, 4))).targets).toEqual([])
  })

  it('follows a rename, and is chronic when the year before had fixes too', async () => {
    const repo = aProject(CACHE)
    for (const day of ['04-01', '04-20', '05-15', '06-02', '06-04'])
      change(repo, `2026-${day}`, 'Fix stale entries', CACHE)
    change(repo.move(CACHE, 'lib/store.ts'), '2026-06-08', 'Fix stale entries', 'lib/store.ts')
    expect((await radarOf(repo)).targets).toMatchObject([
      {
        id: 'RADAR-store',
        paths: ['lib/store.ts'],
        age: 'chronic',
        reason: expect.stringContaining('3 more in the year'),
      },
    ])
  })

  it('ranks by fixes, and tells namesakes apart by folder', async () => {
    const repo = fixThrice(fixThrice(aProject('api/index.ts', 'web/index.ts'), 'api/index.ts'), 'web/index.ts', 4)
    change(repo, '2026-06-12', 'fix: again', 'web/index.ts')
    expect((await radarOf(repo)).targets.map(({ id }) => id)).toEqual(['RADAR-web-index', 'RADAR-api-index'])
  })
})
