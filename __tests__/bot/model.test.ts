import fs from 'node:fs'
import fc from 'fast-check'
import type { ScanJob } from '../../src/bot/scan-job.js'
import type { Sources } from '../../src/features/index.js'
import { addDays } from '../../src/lib/dates.js'
import { ONE_SIDED, overdue, Team } from '../support/bot.js'
import { aGitHub, type Fault } from '../support/github/index.js'
import { aRepo, type TestRepo } from '../support/repo.js'

// People, scans and faults take turns at random. Whatever the order, a last calm run must leave each answer in force,
// and one issue, one reply to each command and one pull request.

const SEQUENCES = Number(process.env.MODEL_SEQUENCES ?? 50)
const PLANS = ['Plan a', 'Plan b', 'Plan c']
const APPROVAL = 'Open a pull request that marks'
/** Stands for the line of a group, which is answered like a plan. */
const GROUP = 'links in'
const ANSWERABLE = [...PLANS, GROUP]
const MOST_RUNS = 11

const plan = fc.constantFrom(...ANSWERABLE)
const personStep = fc.oneof(
  { weight: 4, arbitrary: fc.record({ do: fc.constant('toggle'), plan }) },
  { weight: 4, arbitrary: fc.record({ do: fc.constantFrom('dismiss', 'snooze', 'restore'), plan }) },
  {
    weight: 4,
    arbitrary: fc.record({
      do: fc.constantFrom('note', 'empty', 'close', 'approve', 'apply', 'stranger', 'lock'),
      plan,
    }),
  },
)
const fault = fc.record({
  at: fc.nat(14),
  kind: fc.constantFrom<Fault>('5xx', 'rate-limit', 'lost-reply', 'cut', 'empty'),
  lasts: fc.constantFrom(1, 1, 3, 99),
})
const runStep = fc.record({
  do: fc.constant('run'),
  nextDay: fc.boolean(),
  /** Whether the repository has a new commit, with which a finding comes or goes, and a record moves. */
  advances: fc.boolean(),
  cause: fc.constantFrom<'schedule' | 'answer'>('schedule', 'answer'),
  isOldRerun: fc.constantFrom(false, false, false, false, true),
  /** No list shows what this run makes. */
  lags: fc.constantFrom(false, false, true),
  fault: fc.option(fault, { nil: undefined, freq: 3 }),
  meanwhile: fc.option(fc.record({ at: fc.nat(8), step: personStep }), { nil: undefined, freq: 2 }),
})

type PersonStep = { do: string; plan: string }

class World {
  answers = new Map<string, string>()
  /** Plans with a command that the body does not show yet. Nobody ticks what they have just given an order on. */
  commanded = new Set<string>()
  notes: string[] = []
  commands: number[] = []
  /** The commands that a run may have met while the issue was locked. They take effect, and may get no reply. */
  muted = new Set<number>()
  isApproved = false

  constructor(readonly team: Team) {}

  act({ do: action, plan }: PersonStep) {
    const { team, answers } = this
    if (!team.issue?.body?.includes(plan)) return
    if (action === 'toggle' && !this.commanded.has(plan) && /- \[.\]/.test(team.line(plan))) {
      const isTicked = team.line(plan).includes('[x]')
      team.tick(plan, isTicked ? '[ ]' : '[x]')
      answers.set(plan, isTicked ? 'open' : 'reviewed')
    } else if (['dismiss', 'snooze', 'restore'].includes(action)) {
      this.command(`${action} ${team.idOf(plan)} ${{ dismiss: 'not now', snooze: '300d' }[action] ?? ''}`)
      this.commanded.add(plan)
      answers.set(plan, { dismiss: 'Dismissed', snooze: 'Snoozed' }[action] ?? 'open')
    } else if (action === 'note') {
      this.notes.push(`remark ${this.notes.length};`)
      team.edit((body) => body.replace(team.line(plan), (line) => `${line}\n  ${this.notes.at(-1)}`))
    } else if (action === 'empty') {
      team.edit(() => null)
      this.notes = []
    } else if (action === 'close') team.issue.state = 'closed'
    else if (action === 'lock') team.issue.isLocked = !team.issue.isLocked
    else if (action === 'stranger') this.command(`dismiss ${team.idOf(plan)} spam`, 'stranger')
    else if (action === 'approve' || action === 'apply') {
      if (action === 'approve') team.tick(APPROVAL)
      else this.command(`apply ${team.idOf(APPROVAL)}`)
      this.isApproved = true
    }
  }

  command(text: string, author?: string) {
    this.team.say(`/radar ${text}`, author)
    this.commands.push(this.team.github.comments.at(-1)!.id)
  }

  noteLock() {
    if (this.team.issue?.isLocked) for (const id of this.commands) this.muted.add(id)
  }

  verify() {
    const { team } = this
    expect(team.github.issues).toHaveLength(1)
    expect(team.github.pulls).toHaveLength(Number(this.isApproved))
    const markers = team.comments.flatMap((body) => /^<!-- decay-radar:.*/.exec(body) ?? [])
    expect(new Set(markers).size).toBe(markers.length)
    const replied = markers.flatMap((marker) => /:reply (\d+)/.exec(marker)?.[1] ?? []).map(Number)
    expect(new Set(replied).size).toBe(replied.length)
    expect(this.commands.filter((id) => !replied.includes(id) && !this.muted.has(id))).toEqual([])
    for (const note of this.notes) expect(team.body.split(note)).toHaveLength(2)
    const shown = (name: string) =>
      /^- (?:(Dismissed|Snoozed)|\[x\].*(reviewed))/.exec(team.line(name))?.slice(1).join('') ?? 'open'
    expect(ANSWERABLE.map(shown)).toEqual(ANSWERABLE.map((name) => this.answers.get(name) ?? 'open'))
  }
}

const sequence = fc.tuple(runStep, fc.array(fc.oneof(runStep, personStep, personStep), { minLength: 3, maxLength: 9 }))
const sequences = fc.sample(sequence, { seed: 20261, numRuns: SEQUENCES }).map(([first, rest]) => [first, ...rest])
const seen = { faults: 0, races: 0, pulls: 0, reruns: 0, lagged: 0, muted: 0 }

async function play(steps: (typeof sequences)[0], remote: TestRepo, checkouts: Sources[]) {
  const github = await aGitHub(remote)
  const world = new World(new Team(remote, github))
  const repository = { name: github.name, url: github.serverUrl }
  let tip = 0
  const run = (at: number, job: Partial<ScanJob> = {}) => {
    fs.writeFileSync(`${remote.root}/.git/refs/heads/main`, `${checkouts[tip].history.head}\n`)
    return world.team.run({ ...job, sources: { ...checkouts[at], repository, now: new Date(github.now) } })
  }
  for (const step of steps) {
    if (!('advances' in step)) {
      world.act(step)
      continue
    }
    const { fault, meanwhile } = step
    let count = 0
    let hasActed = false
    github.intercept = (request) => {
      const at = count++
      world.noteLock()
      // The one race that GitHub leaves: an edit between our last reading and our write.
      if (at === meanwhile?.at && !/^PATCH \S+issues\/\d+$/.test(request)) {
        world.act(meanwhile.step)
        world.noteLock()
        hasActed = true
        seen.races++
      }
      if (!fault || at < fault.at || at >= fault.at + fault.lasts) return undefined
      seen.faults++
      return fault.kind
    }
    if (step.nextDay) world.team.on(addDays(github.now.slice(0, 10), 1))
    if (step.advances) tip++
    if (step.isOldRerun && tip > 0) {
      const writes = github.writes.length
      await run(tip - 1, { isRerun: true })
      expect(github.writes).toHaveLength(writes)
      seen.reruns++
      continue
    }
    github.unlisted = step.lags ? new Set() : undefined
    const { warnings } = await run(tip, { cause: step.cause })
    seen.lagged += github.unlisted?.size ?? 0
    github.unlisted = undefined
    if (warnings.length === 0 && !hasActed) world.commanded.clear()
  }
  github.intercept = () => undefined
  if (world.team.issue) world.team.issue.isLocked = false
  expect((await run(tip)).warnings).toEqual([])
  const writes = github.writes.length
  await run(tip)
  expect(github.writes).toHaveLength(writes)
  world.verify()

  seen.muted += world.muted.size
  seen.pulls += github.pulls.length
  for (const { pull } of github.pulls) remote.git('branch', '-D', pull!.headBranch)
  await github.stop()
}

it(`loses no answer and duplicates nothing in ${SEQUENCES} sequences`, async () => {
  const repo = aRepo().commit({
    ...ONE_SIDED,
    ...Object.fromEntries(PLANS.map((name, index) => [`docs/adr/001${index}-x.md`, overdue(name)])),
    'docs/adr/0030-x.md': '# Linked\n\n- Status: accepted\n\nSee [one](one.md) and [two](two.md).\n',
  })
  const checkouts = [await repo.clone().sources()]
  for (let turn = 1; turn < MOST_RUNS; turn++) {
    repo.write({ 'docs/adr/0020-x.md': turn % 2 === 1 ? overdue('Extra') : null })
    repo.move(`docs/adr/0010-${'x'.repeat(turn)}.md`, `docs/adr/0010-${'x'.repeat(turn + 1)}.md`)
    checkouts.push(await repo.clone().sources())
  }
  const waiting = [...sequences]
  const failures: string[] = []
  // A sequence often waits for a retry, so several run at once.
  const player = async (remote: TestRepo) => {
    for (let steps = waiting.pop(); steps && failures.length === 0; steps = waiting.pop()) {
      await play(steps, remote, checkouts).catch((error) => failures.push(`${JSON.stringify(steps)}\n${error.message}`))
    }
  }
  await Promise.all(Array.from({ length: 6 }, () => player(repo.clone())))
  expect(failures).toEqual([])
  for (const count of Object.values(seen)) expect(count).toBeGreaterThanOrEqual(Math.floor(SEQUENCES / 25))
})
