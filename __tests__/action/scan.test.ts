import fs from 'node:fs'
import MarkdownIt from 'markdown-it'
import { runAction } from '../support/action.js'
import { aRunningTeam, aTeam, overdue, QUEUES } from '../support/bot.js'

it('opens the issue, uploads the report, and gives summary, annotations and outputs', async () => {
  const { repo, github } = await aTeam()
  const run = await runAction(repo, github, { isBuilt: true })
  expect(run.status).toBe(0)
  expect(run.outputs).toMatchObject({
    findings: '2',
    errors: '0',
    'issue-number': '1',
    'report-path': expect.stringMatching(/RADAR-REPORT-2026-06-15\.md$/),
  })
  expect(fs.readFileSync(run.outputs['report-path'], 'utf8')).toMatch(/^---\n[^]*doc_type: report[^]*Use queues/)
  expect(run.annotations).toEqual([
    expect.stringMatching(`^::warning title=trigger-fired,file=${QUEUES},line=3::`),
    expect.anything(),
  ])
  expect(run.summary).toContain('was opened')
  expect(github.artifacts['RADAR-REPORT-2026-06-15'].toString('latin1')).toMatch(/2026-06-15\.md[^]*2026-06-15\.json/)
  expect(github.issues[0].body).toContain('/actions/runs/42)')
  expect(repo.status()).toBe('')
})

it('gives a clean run the summary alone', async () => {
  const { repo, github } = await aTeam({ [QUEUES]: overdue('Use queues', '2027-01-01') })
  const run = await runAction(repo, github)
  expect(run.summary).toContain('Read 1 record')
  expect([run.outputs['report-path'], run.outputs['issue-number'], github.writes, github.artifacts]).toEqual([
    '',
    '',
    [],
    {},
  ])
})

it.each([
  ['a read-only token', { denied: ['issues: write'] }, 'issues: write'],
  ['issues turned off', { hasIssues: false }, 'issues are turned off'],
])('falls back to the summary with %s', async (_, settings, cure) => {
  const { repo, github } = await aTeam()
  const run = await runAction(repo, Object.assign(github, settings))
  expect(run.status).toBe(0)
  expect(run.annotations[0]).toContain(cure)
  expect(run.summary).toMatch(new RegExp(`${cure}[^]*Use queues`))
})

it('carries on where artifacts are not supported', async () => {
  const { repo, github } = await aTeam()
  const run = await runAction(repo, github, { env: { GITHUB_SERVER_URL: 'http://enterprise.invalid' } })
  expect([run.status, github.issues.length]).toEqual([0, 1])
  expect(run.summary).toContain('this summary is the report')
  expect(run.stdout).not.toMatch(/artifact-name|^::warning::/m)
})

it('works in a container, where another user owns the checkout', async () => {
  const { repo, github } = await aTeam()
  const run = await runAction(repo, github, {
    inputs: { report: 'none' },
    env: { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' },
  })
  expect([run.status, github.issues.length]).toEqual([0, 1])
})

it("shows git's own error where it cannot read the checkout", async () => {
  const { repo, github } = await aTeam()
  const run = await runAction(repo.write({ '.git/config': '[broken' }), github)
  expect(run).toMatchObject({ status: 2, annotations: [expect.stringContaining('bad config line')] })
})

it('writes the issue although a tag has the name of the branch', async () => {
  const { repo, github } = await aTeam()
  repo.git('tag', 'main')
  await runAction(repo, github, { inputs: { report: 'none' } })
  expect(github.issues).toHaveLength(1)
})

it.each([
  [{ inputs: { 'dry-run': 'true', report: 'commit' } }, 'The live issue would read'],
  [{ inputs: { issue: 'false', report: 'none' } }, 'Use queues'],
  [{ event: 'push', inputs: { report: 'commit' }, env: { GITHUB_REF: 'refs/heads/topic' } }, 'only the default branch'],
])('writes nothing for %j', async (options, said) => {
  const { repo, github } = await aTeam()
  expect((await runAction(repo, github, options)).summary).toContain(said)
  expect(github.writes).toEqual([])
})

it('does nothing for an event on another issue', async () => {
  const { repo, github } = await aTeam()
  const run = await runAction(repo, github, { event: 'issue_comment', payload: { issue: { number: 9, labels: [] } } })
  expect([run.status, github.requests]).toEqual([0, []])
})

it.each([{}, { issue: {} }, { issue: { number: 1, labels: ['radar'] }, changes: null, repository: null }])(
  'serves a tick whose event is only %j',
  async (payload) => {
    const team = await aRunningTeam()
    team.tick('Use queues')
    expect((await runAction(team.repo, team.github, { event: 'issues', payload })).status).toBe(0)
    expect(team.line('Use queues')).toContain('reviewed')
  },
)

it('fails only when fail-on asks, and after publishing', async () => {
  const { repo, github } = await aTeam()
  const inputs = { 'fail-on': 'warning', report: 'none' }
  expect((await runAction(repo, github, { inputs, isBuilt: true })).status).toBe(1)
  expect(github.issues).toHaveLength(1)
  expect((await runAction(repo, github, { inputs: { 'fail-on': 'error', report: 'none' } })).status).toBe(0)
})

it.each([
  [{ inputs: { report: 'email' } }, 'report must be one of artifact, commit, none'],
  [{ inputs: { config: 'missing.yml' } }, 'missing.yml'],
  [{ inputs: { config: 'bad.yml' } }, 'issue.lable: unknown key. Allowed here: label'],
  [{ event: 'pull_request_target' }, 'Use pull_request'],
])('exits 2 for %j', async (options, said) => {
  const { repo, github } = await aTeam({ 'bad.yml': 'issue:\n  lable: x\n' })
  expect(await runAction(repo, github, options)).toMatchObject({
    status: 2,
    annotations: [expect.stringContaining(said)],
  })
})

it('keeps hostile text as text in all that it writes', async () => {
  const hostile = '@everyone closes #1 <img src=x> <!-- decay-radar:end --> [x](https://evil.invalid) ##[error]boo'
  const record = `---\nstatus: accepted\ntitle: "${hostile}"\n---\n- [x] **Type**: event — \`\`\` ${hostile}\n::error::boo\n`
  const team = await aTeam({ 'docs/adr/0001-@team #2.md': record })
  const run = await runAction(team.repo, team.github)
  for (const written of [
    team.body.replace(/<!-- decay-radar:(start|item|apply|row|memory).*|\n<!-- decay-radar:end -->$/g, ''),
    run.summary,
  ]) {
    const html = new MarkdownIt({ html: true }).render(written)
    expect(html).toContain('everyone')
    expect(html.replace(/<code>.*?<\/code>|href="http:\/\/gh.localhost[^"]*/g, '')).not.toMatch(
      /@\w|#\d|<img|<!--|evil/,
    )
  }
  expect(run.stdout).not.toMatch(/^::error|##\[/m)
})

it('reads 5,000 issues, 200 open pull requests and 1,000 runs in at most 100 requests', async () => {
  const { repo, github } = await aTeam()
  const day = (count: number) => `2026-06-${String((count % 14) + 1).padStart(2, '0')}T00:00:00Z`
  for (let count = 0; count < 5000; count++) github.addIssue({ title: `Report ${count}`, createdAt: day(count) })
  for (let count = 0; count < 200; count++) github.addPull({ files: [`src/${count}.ts`], createdAt: day(count) })
  for (let count = 0; count < 400; count++) github.addPull({ files: [`src/${count}.ts`], mergedAt: day(count) })
  const failedJobs = ['lint', 'test', 'build'].map((name) => ({ name, log: 'FAILED tests/a.py' }))
  for (let count = 0; count < 1000; count++) github.addRun({ createdAt: day(count), conclusion: 'failure', failedJobs })
  const { report } = await runAction(repo, github, { inputs: { report: 'none' } })
  expect(report.radar.targets).toMatchObject([{ kind: 'red-trunk' }])
  expect(report.signals).toContainEqual(
    expect.objectContaining({ name: 'issue-similarity', state: expect.stringMatching(/ok|empty/) }),
  )
  expect(github.requests.length).toBeLessThanOrEqual(100)
})

it('gives only the news in new-findings, as text that mentions nobody', async () => {
  const { repo, github } = await aRunningTeam()
  const news = async () =>
    (await runAction(repo, github, { inputs: { report: 'none', only: 'decisions' } })).outputs['new-findings']
  repo.commit({ 'docs/adr/0003-logs.md': overdue('Tell @all and <!channel>') })
  const summary = await news()
  expect(summary).toMatch(/^\*\*1 new thing to do in acme\/shop\*\*\n\n- ADR-0003 .*0003-logs.md\S*$/)
  expect(summary).not.toMatch(/@all|<!channel|<sub|<!--/)
  expect(await news()).toBe('')
})

it('writes nothing in a second attempt at a run whose commit is no longer the newest', async () => {
  const { repo, github } = await aTeam()
  const checkout = repo.clone()
  repo.commit({ [QUEUES]: null })
  await runAction(checkout, github, { inputs: { report: 'none' }, env: { GITHUB_RUN_ATTEMPT: '2' } })
  expect(github.writes).toEqual([])
})
