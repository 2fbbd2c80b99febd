import { runScanJob, type ScanJob } from '../../src/bot/scan-job.js'
import { botClient } from '../../src/bot/trust.js'
import type { Sources } from '../../src/features/index.js'
import { createClient } from '../../src/github/client.js'
import { available } from '../../src/lib/reading.js'
import { aGitHub, type FakeGitHub } from './github/index.js'
import { aRepo, type Files, type TestRepo } from './repo.js'

export function overdue(name: string, due = '2026-03-01') {
  return `---\nstatus: accepted\nreview-by: ${due}\n---\n# ${name}\n`
}

export const QUEUES = 'docs/adr/0001-queues.md'
export const CACHES = 'docs/adr/0002-caches.md'
export const TWO_OVERDUE = { [QUEUES]: overdue('Use queues'), [CACHES]: overdue('Use caches') }
/** A finding with a proposal. */
export const ONE_SIDED = {
  'docs/adr/0003-cron.md': '# Use cron\n\n- Status: accepted\n',
  'docs/adr/0004-timers.md': '# Use timers\n\n- Status: accepted\n- Supersedes: ADR-0003\n',
}

/** A team with a repository, a GitHub and the bot, which runs in this process. */
export class Team {
  config?: object
  private checkout?: { state: string; sources: Sources }

  constructor(
    readonly repo: TestRepo,
    readonly github: FakeGitHub,
  ) {}

  on(day: string) {
    this.github.now = `${day}T12:00:00Z`
    return this
  }

  /** Git is asked again only when the repository has changed. */
  private async sources() {
    const { github, repo, config } = this
    const state = JSON.stringify([repo.revision, config])
    if (this.checkout?.state !== state) this.checkout = { state, sources: await repo.sources({ config }) }
    return github.joined({ ...this.checkout.sources, now: new Date(github.now) })
  }

  async run(job: Partial<ScanJob> = {}) {
    const { github } = this
    return runScanJob({
      client: botClient(createClient(github.connection)),
      sources: job.sources ?? (await this.sources()),
      only: ['decisions'],
      defaultBranch: available('main'),
      keepsIssue: true,
      storage: 'none',
      isDryRun: false,
      cause: 'schedule',
      upload: async (_, run) => ({ run, url: `${github.serverUrl}/runs/1`, note: 'Uploaded.' }),
      ...job,
    })
  }

  get issue() {
    return this.github.issues.find(({ bodies, body }) =>
      [body, ...bodies].some((text) => text?.includes('decay-radar:start')),
    )!
  }

  get body() {
    return this.issue.body ?? ''
  }

  /** The run that a tick or a comment starts. */
  serve(job: Partial<ScanJob> = {}) {
    return this.run({ cause: 'answer', ...job })
  }

  /** The queue: what stands above the folds. */
  get open() {
    return this.body.split('\n<details>')[0]
  }

  /** The line of each thing to do. */
  get queue() {
    return this.open.split('\n').filter((line) => /^- \[ \] .*decay-radar:item/.test(line))
  }

  fold(title: string) {
    return this.body.split('\n<details><summary>').find((part) => part.startsWith(title)) ?? ''
  }

  get comments() {
    return this.github.commentsOn(this.issue.number).map(({ body }) => body)
  }

  line(text: string) {
    const line = this.body.split('\n').find((line) => line.includes(text) && line.includes('<!-- decay-radar:'))
    if (line === undefined) throw new Error(`No line has "${text}" in:\n${this.body}`)
    return line
  }

  idOf(text: string) {
    return /decay-radar:\w+ (\S+)/.exec(this.line(text))![1]
  }

  edit(change: (body: string) => string | null) {
    this.github.editBody(this.issue.number, change(this.body))
    return this
  }

  tick(text: string, box = '[x]') {
    const line = this.line(text)
    return this.edit((body) => body.replace(line, () => line.replace(/\[[ x]\]/, box)))
  }

  untick(text: string) {
    return this.tick(text, '[ ]')
  }

  say(text: string, author = 'lead') {
    this.github.addComment(this.issue.number, text, author)
    return this
  }
}

export async function aTeam(files: Files = TWO_OVERDUE) {
  const repo = aRepo().commit(files)
  return new Team(repo, await aGitHub(repo))
}

/** A team whose live issue is open. */
export async function aRunningTeam(files?: Files) {
  const team = await aTeam(files)
  await team.run()
  return team
}
