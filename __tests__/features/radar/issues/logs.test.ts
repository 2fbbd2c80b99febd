import { aGitHub } from '../../../support/github/index.js'
import { aShop, at, scanIssues } from './support.js'

const ERROR = 'KeyError: price is gone'
const radar = (logs: object = {}) => ({ radar: { logs: { paths: 'temp/*.log', errors: ERROR, ...logs } } })
const ignoring = () => aShop().commit({ '.gitignore': 'temp/\n' })

it('counts the newest untracked logs that show the error of a class, and says so in its reason', async () => {
  const github = await aGitHub()
  for (const day of ['06-01', '06-05'])
    github.addIssue({ title: 'Nightly sync crashes', body: ERROR, createdAt: at(day) })
  const repo = ignoring().write({
    'temp/2026-06-10.log': ERROR,
    'temp/2026-06-11.log': 'done',
    'temp/2026-06-12.log': ERROR,
    'temp/2026-06-13.log': ERROR,
    'temp/2026-07-01.log': ERROR,
    'temp/notes.txt': ERROR,
  })
  const { candidates, evidence } = await scanIssues(repo, github, radar({ errors: [], latest: 3 }))
  expect(evidence.logs).toEqual([
    { text: ERROR, logs: 2, of: 3, latest: { path: 'temp/2026-06-13.log', date: '2026-06-13' } },
  ])
  expect(candidates[0]?.reason).toContain('is in 2 of the last 3 logs')
})

it.each([
  ['stamped in the window', `2026-06-10T01:00:00+02:00 failed\n  ${ERROR}\n`, 'ok'],
  ['at the end of a large file', `${'x'.repeat(3_000_000)}\n${ERROR}`, 'ok'],
  ['stamped before the window', `[2026-03-01 01:00:00] ${ERROR}\n[2026-06-10 01:00:00] done\n`, 'empty'],
  ['stamped after now', `2026-07-01 ${ERROR}\n`, 'empty'],
  ['absent', 'done\n', 'empty'],
])('reads an error that is %s', async (_, text, state) => {
  const { signal } = await scanIssues(
    ignoring().write({ 'temp/app.log': text }),
    undefined,
    radar({ paths: 'temp/app.log' }),
  )
  expect(signal('operational-logs')?.state).toBe(state)
})

it.each([
  [{ paths: [] }, 'no logs are configured'],
  [{ paths: 'var/**/*.log' }, 'no readable file matches'],
  [{ errors: [] }, 'no failure to look for'],
])('is unavailable with %j', async (logs, reason) => {
  const { signal } = await scanIssues(ignoring().write({ 'temp/app.log': ERROR }), undefined, radar(logs))
  expect(signal('operational-logs')).toMatchObject({ state: 'unavailable', reason: expect.stringContaining(reason) })
})

it('names a compressed log as skipped, and reads the rest', async () => {
  const repo = ignoring().write({ 'temp/app.log': ERROR, 'temp/app.log.1.gz': 'x' })
  expect(await scanIssues(repo, undefined, radar({ paths: 'temp' }))).toMatchObject({
    skipped: [{ path: 'temp/app.log.1.gz', reason: 'it is compressed' }],
    evidence: { logs: [{ logs: 1, of: 1 }] },
  })
})

it('refuses logs outside the repository', async () => {
  await expect(scanIssues(aShop(), undefined, radar({ paths: '../*.log' }))).rejects.toThrow('inside the repository')
})
