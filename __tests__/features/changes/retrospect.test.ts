import { describe, expect, it } from '@jest/globals'
import { aRepo, type Files } from '../../support/repo.js'
import { archive, PROPOSAL, specChange } from './fixtures.js'

const RETROSPECT = 'spec/archive/2026-06-15-csv/retrospect.md'
const TABLE = '| ID | Severity | Location | Finding | Status |\n|---|---|---|---|---|\n'

function verification(round: number, conclusion: string, body: string) {
  return { 'verify.md': `---\nround: ${round}\nconclusion: ${conclusion}\nissues: { open: 9 }\n---\n${body}` }
}

async function archived(files: Files, force?: string) {
  const repo = aRepo().commit(specChange('csv', files))
  return { ...(await archive(repo, { force })), retrospect: repo.read(RETROSPECT) }
}

describe('the verification ledger', () => {
  it('copies the latest evidence wherever it stands, and hands over live checks', async () => {
    const { retrospect, summary, warnings } = await archived(
      verification(
        2,
        'pass',
        `${TABLE}| V-1 | major | a.ts | splits on \`a|b\` | fixed(r2) |\n| V-2 | minor | a.ts | a | b | open |\n\n` +
          '## Evidence (round 2)\nnpm test → exit 0\nscreens: pending live check — open it in Excel\n\n' +
          '## Evidence (round 1)\nnpm test → exit 1\npending live check: an old one\n',
      ),
    )
    expect(retrospect).toContain('evidence: attached')
    expect(retrospect).toContain(
      '## Evidence\n- npm test → exit 0\n- screens: pending live check — open it in Excel\n\n',
    )
    expect(summary.match(/Yours to check.*/g)).toEqual([
      'Yours to check: screens: pending live check — open it in Excel',
    ])
    expect(warnings).not.toContain('verify.md')
  })

  it.each([
    ['no ledger', {}, 'it has no verify.md'],
    ['a pass before any code', verification(0, 'pass', '## Evidence (round 0)\nread it\n'), 'before any code'],
    ['a pending conclusion', verification(1, 'pending', ''), 'its conclusion is `pending`'],
    ['an open major finding', verification(1, 'pass', `${TABLE}| V-1 | major | a | b | open |\n`), 'are open (V-1)'],
    [
      'an unknown status',
      verification(1, 'pass', `${TABLE}| V-1 | minor | a | b | later |\n`),
      'V-1 is not understood',
    ],
  ])('warns of %s, and goes on', async (_, files, warning) => {
    const { warnings, retrospect } = await archived(files)
    expect(warnings).toContain(warning)
    expect(retrospect).toMatch(/evidence: not-verified[^]*## Evidence\n- not verified/)
  })

  it('lets the last row of an id stand, whatever the order of columns', async () => {
    const rounds = `## Round 1 - code\n${TABLE}| F-1 | major | a | b | open |\n| F-2 | critical | a | b | open |\n\n## Round 2 - again\n| Status | ID |\n|-|-|\n| closed(r2) | F-1 |\n`
    expect((await archived({ 'verify.md': rounds })).warnings).toContain('are open (F-2)')
  })
})

describe('the retrospect', () => {
  const plans = specChange('csv', {
    'proposal.md': `Edit \`src/a.ts\` and src/b.ts on Node.js.\nAdd \`src/new.ts\`, and remove \`src/old.ts\`.\n${PROPOSAL}`,
  })
  const worked = () =>
    aRepo()
      .commit({ 'src/a.ts': 'a', 'src/b.ts': 'b', 'src/old.ts': 'old' })
      .commit(plans)
      .commit({ 'src/a.ts': 'a2', 'src/old.ts': null })

  it('copies commands, tasks and facts as they were written', async () => {
    const command = 'pnpm --filter @acme/api test src/**/*.ts lib/__init__.py a__b `run[0](x)` → [12 passed] #3'
    const task = 'T004 [P] [US1] Export *all* rows'
    const repo = aRepo().commit(
      specChange('csv', {
        ...verification(1, 'pass', `## Evidence (round 1)\n${command}\n\n~~~\nprints <script> and <!--\n~~~\n`),
        'tasks.md': `- [ ] ${task}\n`,
        'index.md': '## Assets\n- A-1: **lib/__init__.py** and src/**/*.ts | use: extend\n',
      }),
    )
    await archive(repo, { force: 'late' })
    expect(repo.read(RETROSPECT)).toContain(`\n- ${command}\n- prints \\<script>`)
    expect(repo.read(RETROSPECT)).toContain(`\n- ${task}\n`)
    expect(repo.read('spec/knowledge/general.md')).toContain('- lib/__init__.py and src/**/*.ts; use: extend |')
  })

  it('lists the named files that are missing or untouched', async () => {
    const repo = worked()
    await archive(repo)
    expect(repo.read(RETROSPECT)).toContain('divergences: 2\n')
    expect(repo.read(RETROSPECT).match(/proposal\.md:.*/g)).toEqual([
      'proposal.md:1 names `src/b.ts`, which no commit has touched since the change began.',
      'proposal.md:2 names `src/new.ts`, which does not exist.',
    ])
  })

  it('never writes zero divergences without history', async () => {
    const repo = worked().clone('--depth=1')
    await archive(repo)
    expect(repo.read(RETROSPECT)).toContain('divergences: not-reviewed\n')
  })

  it('stays within 40 lines, and counts what it leaves out', async () => {
    const many = (line: (index: number) => string) => Array.from({ length: 60 }, (_, index) => line(index)).join('\n')
    const { retrospect } = await archived(
      {
        'tasks.md': many((index) => `- [ ] write \`src/f${index}.ts\``),
        'research.md': '- [DEC-1] commas | auto\n- [DEC-2] no auto-save\n- [DEC-3] (escalated) a BOM\n',
        ...verification(1, 'fail', `## Evidence\n${many((index) => `check ${index}`)}`),
      },
      'two\nlines',
    )
    expect(retrospect.trimEnd().split('\n')).toHaveLength(40)
    expect(retrospect).toContain('deferred: 60\n')
    expect(retrospect).toContain('- check 3\n- … and 56 more in [verify.md](verify.md)')
    expect(retrospect).toContain('- not reviewed: DEC-1 (auto) and DEC-3 (escalated)')
    expect(retrospect).toContain('- Forced: two lines')
  })
})
