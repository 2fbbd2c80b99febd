import { describe, expect, it } from '@jest/globals'
import { analyzeDecisions } from '../../../src/features/decisions/scan.js'
import { aGitHub } from '../../support/github/index.js'
import { aRepo, type Files } from '../../support/repo.js'
import { analyze, PATH, record, row } from './support.js'

const CLOSED = { closedAt: '2026-05-01T10:00:00Z' }

async function online(files: Files, prepare?: (github: Awaited<ReturnType<typeof aGitHub>>) => void) {
  const github = await aGitHub()
  github.addIssue({ number: 1, ...CLOSED })
  github.addIssue({ number: 2 })
  github.elsewhere = { 'acme/lib#41': CLOSED, 'vendor/sdk#7': { ...CLOSED, notPlanned: true }, 'vendor/sdk#8': {} }
  prepare?.(github)
  return analyzeDecisions(await github.sources(aRepo().commit(files)))
}

const signal = ({ signals }: Awaited<ReturnType<typeof online>>, wanted: string) =>
  signals.find(({ name }) => name === wanted)

describe('issue triggers', () => {
  const waitingFor = (...texts: string[]) => ({
    [PATH]: record('Accepted', texts.map((text) => row('issue', text)).join('')),
  })

  it('fire when the issue closes, however it is named', async () => {
    const names = ['#1', 'issue #2', 'lib#41', 'github:vendor/sdk#7', '#1, see http://gh.localhost/vendor/sdk/issues/8']
    const analysis = await online(waitingFor(...names))
    expect(analysis.section.records[0]?.triggers.map(({ state, note }) => [state, note])).toEqual([
      ['fired', '#1 was closed on 2026-05-01'],
      ['waiting', undefined],
      ['fired', 'lib#41 was closed on 2026-05-01'],
      ['fired', 'vendor/sdk#7 was closed as not planned on 2026-05-01'],
      ['waiting', undefined],
    ])
    expect(analysis.findings[1]).toMatchObject({
      signal: 'trigger-issues',
      data: { class: 'ISSUE-FIRED' },
      evidence: [{ path: PATH }, { kind: 'issue', repository: 'acme/lib', number: 41 }],
    })
  })

  it('leave an issue on another host to a person, whatever the text of its link says', async () => {
    const links = [
      'https://github.other.invalid/acme/lib/issues/41',
      '[acme/lib#41](https://gitlab.invalid/acme/lib/-/issues/41)',
      '[#1](https://tracker.invalid/browse/1)',
      '[acme/lib#41][upstream]',
      'gitlab.invalid/acme/lib#41',
    ]
    const rest =
      '\nRevisit when [acme/lib#41](https://gitlab.invalid/a/b/c/-/merge_requests/41) closes.\n\n[upstream]: https://forge.invalid/acme/lib/issues/41\n'
    const analysis = await online({ [PATH]: waitingFor(...links)[PATH] + rest })
    expect(analysis.section.records[0]?.triggers).toMatchObject(
      Array(6).fill({ state: 'manual', note: expect.stringMatching(/is on \S+\.invalid/) }),
    )
    expect([analysis.findings, signal(analysis, 'trigger-issues')?.state]).toEqual([[], 'ok'])
  })

  it("show an event's issue without firing, and test prose that says nothing else", async () => {
    const text = record('Accepted', `${row('event', 'upstream #1 closes')}\nRevisit when acme/lib#41 is fixed.`)
    expect((await online({ [PATH]: text })).section.records[0]?.triggers).toMatchObject([
      { kind: 'event', state: 'manual', note: '#1 was closed on 2026-05-01' },
      { kind: 'issue', state: 'fired' },
    ])
  })

  it.each([
    ['offline', () => analyze(waitingFor('#1'))],
    ['for a missing issue', () => online(waitingFor('#99'))],
    ['at the rate limit', () => online(waitingFor('#1'), (github) => github.failWhen(/./, 'rate-limit'))],
  ])('are pending %s, with the reason', async (_, run) => {
    const analysis = await run()
    expect(analysis.section.records[0]?.triggers).toMatchObject([{ state: 'manual', note: expect.any(String) }])
    expect([analysis.findings, signal(analysis, 'trigger-issues')?.state]).toEqual([[], 'unavailable'])
  })

  it('are unreadable without an issue', async () => {
    expect((await analyze(waitingFor('the upstream one'))).findings).toMatchObject([{ rule: 'trigger-unreadable' }])
  })
})

describe('deferred items', () => {
  const note = (id: string, status: string, ...rows: string[]) =>
    `---\nid: ${id}\nstatus: ${status}\n---\n${rows.join('\n')}\n`
  const NOTE = '.forgeplan/notes/NOTE-002-later.md'
  const DUE = '- [ ] **Kind**: date — 2026-06-01 — drop the shim — last_checked 2026-01-01'

  it('fire on a date or a closed issue, close on a tick, and count machine findings apart', async () => {
    const rows = [
      DUE,
      '- [ ] **Kind**: issue — streaming — http://gh.localhost/acme/lib/issues/41 — 2026-06-01',
      '- [x] **Kind**: date — 2020-01-01 — done',
      '- [ ] **Kind**: date — after the launch — last_checked 2026-01-01',
      '- [ ] **Kind**: date — after the launch — the plan — 2026-01-01',
      '- [ ] **Kind**: metric — errors under 1% — dashboard',
      '- [ ] **Kind**: finding — sev=low status=open',
      '- [x] **Kind**: finding — sev=low',
    ]
    const { section, findings } = await online({ [NOTE]: note('NOTE-002', 'active', ...rows) })
    expect(section.deferred.items.map(({ state }) => state)).toEqual([
      'fired',
      'fired',
      'closed',
      'manual',
      'manual',
      'manual',
    ])
    expect(section.deferred.machineFindings).toBe(1)
    expect(findings.map(({ data }) => data?.class)).toEqual(['DATE-FIRED', 'ISSUE-FIRED'])
  })

  it('come from every live note, or from those that the configuration names', async () => {
    const files = {
      [NOTE]: note('NOTE-002', 'draft', DUE),
      '.forgeplan/notes/NOTE-003-old.md': note('NOTE-003', 'deprecated', DUE),
      '.forgeplan/notes/NOTE-004-more.md': note('NOTE-004', 'active', DUE),
      'docs/later.md': DUE,
    }
    const paths = async (decisions: object) =>
      (await analyze(files, { config: { decisions } })).findings.map(({ path }) => path)
    expect(await paths({})).toEqual([NOTE, '.forgeplan/notes/NOTE-004-more.md'])
    expect(await paths({ deferredNotes: ['note-002', 'docs/later.md'] })).toEqual([NOTE, 'docs/later.md'])
  })
})

describe('issue scripts', () => {
  const SCRIPT = 'scripts/check-issue-41-status.sh'
  const script = (url: string, number: number) => `ISSUE_URL="${url}"\nISSUE_NUMBER=${number}\ntouch ran\n`
  const RUN = { config: { runIssueScripts: true } }

  it('are read as text, and point to their checklist once the issue closes', async () => {
    const { section, findings } = await online({
      [SCRIPT]: script('acme/lib', 41),
      'scripts/check-issue-8-status.sh': script('http://gh.localhost/vendor/sdk', 8),
      'docs/POST-41-ACTIONS.md': '- [ ] Upgrade',
    })
    expect(section.upstream).toMatchObject([
      { issue: 'acme/lib#41', state: 'closed', isNew: undefined },
      { state: 'open' },
    ])
    expect(findings).toMatchObject([
      { rule: 'upstream-closed', message: expect.stringContaining('docs/POST-41-ACTIONS.md') },
    ])
  })

  it('are newly closed only against an earlier run', async () => {
    const sources = await aRepo()
      .commit({ [SCRIPT]: 'echo state=CLOSED' })
      .sources(RUN)
    const { id } = (await analyzeDecisions(sources)).findings[0]!
    const isNew = async (firstSeen: Map<string, string>) =>
      (await analyzeDecisions({ ...sources, memory: { available: true, value: { firstSeen } as never } })).section
        .upstream[0]?.isNew
    expect([await isNew(new Map()), await isNew(new Map([[id, '2026-06-08']]))]).toEqual([true, false])
  })

  it("never take a bare number for this repository's issue", async () => {
    const analysis = await online({ [SCRIPT]: 'ISSUE_NUMBER=1\n' })
    expect([analysis.findings, signal(analysis, 'issue-scripts')?.state]).toEqual([[], 'unavailable'])
  })

  it('run only when the configuration says so', async () => {
    const repo = aRepo().commit({ [SCRIPT]: `${script('acme/lib', 41)}echo state=CLOSED; echo closed_at=2026-05-02\n` })
    await analyzeDecisions(await repo.sources())
    expect(repo.has('ran')).toBe(false)
    const { findings } = await analyzeDecisions(await repo.sources(RUN))
    expect([repo.has('ran'), findings[0]?.message]).toEqual([true, expect.stringContaining('closed on 2026-05-02')])
  })

  it.each([
    ['echo state=OPEN', 'ok'],
    ['echo state=CLOSED; exit 1', 'unavailable'],
    ['echo hello', 'unavailable'],
  ])('find nothing in `%s`', async (text, state) => {
    const analysis = await analyze({ [SCRIPT]: text }, RUN)
    expect([analysis.findings, signal(analysis, 'issue-scripts')?.state]).toEqual([[], state])
  })
})
