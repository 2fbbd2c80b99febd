import { describe, expect, it } from '@jest/globals'
import { analyzeDecisions } from '../../../src/features/decisions/scan.js'
import { aRepo } from '../../support/repo.js'
import { analyze, body, head, matter, numbered, PATH, record, row, table } from './support.js'

table('checkbox rows', [
  [body(row('date', '2026-06-15')), 'date fired 2026-06-15'],
  [body(row('date', '2026-06-16')), 'date waiting 2026-06-16'],
  [body(row('date', '2027-02-10 (+1 month from creation)')), 'date waiting 2027-02-10'],
  [body(row('date', '2026-02-31, or 2027-01-01')), 'date waiting 2027-01-01'],
  [body(row('date', '+1 month from creation')), 'date fired 2026-02-28'],
  [body(row('date', '+2 weeks')), 'date fired 2026-02-14'],
  [body(row('date', '+10 days')), 'date fired 2026-02-10'],
  [body(row('date', '+1 year')), 'date waiting 2027-01-31'],
  [body(row('date', 'next spring')), 'date manual'],
  [body(row('date', '<e.g., "2020-01-01" or +6 months>')), 'date unfilled'],
  [body(row('event', '<what happens>', 'x')), 'event unfilled'],
  [body(`${row('metric', 'depth passes **500**')}  - **Next-action**: renew by 2020-01-01\n`), 'metric manual'],
  [body(row('event', 'v1 ends', 'x') + row('event', 'v2 ends')), 'event fired', 'event manual'],
  [body('  * [X] **type:** Metric – depth\n'), 'metric fired'],
  [body('- [ ] Type: date - 2026-01-01\n'), 'date fired 2026-01-01'],
  [body('1. [ ] **Type**: date — by\n   2026-01-01\n'), 'date fired 2026-01-01'],
  [body(`\`\`\`\n${row('date', '2020-01-01')}\`\`\``)],
  [body(row('bug', 'a crash', 'x'))],
  [body(row('constructor', 'a crash', 'x'))],
  [
    body(`## Revisit Trigger\n\n${row('date', '2027-01-01')}  - Check it\n- Traffic doubles`),
    'date waiting 2027-01-01',
    'prose manual',
  ],
  ...['Proposed', 'Rejected', 'Deprecated'].map((status): [string, string] => [
    record(status, row('date', '2020-01-01', 'x')),
    'date waiting 2020-01-01',
  ]),
])

table('review dates', [
  ...['reviewBy', 'review-by', 'next_review', 'Revisit_On'].map((key): [string, string] => [
    matter(`${key}: "2026-06-15"`),
    'date fired 2026-06-15',
  ]),
  [matter('valid_until: 2026-06-15'), 'date waiting 2026-06-15'],
  [matter('id: 7', matter('valid_until: 2026-06-14')), 'date fired 2026-06-14'],
  [matter('valid_until: 2027-01-01', matter('valid_until: 2020-01-01')), 'date waiting 2027-01-01'],
  [matter('valid_until: 2026-01-01', body('## Valid Until\n\n2026-01-01')), 'date fired 2026-01-01'],
  [
    body('## Valid Until\n\n**Дата**: `2026-01-01`\n\n**Refresh Triggers**:\n- Traffic doubles'),
    'date fired 2026-01-01',
    'prose manual',
  ],
  [body('## Valid Until\n\nThe next major release'), 'date manual'],
  [head('**Review by:** March 1, 2026'), 'date fired 2026-03-01'],
  [head('Expires: 2026-01-01'), 'date fired 2026-01-01'],
  [head('**Review:** 2026-01-31'), 'date fired 2026-01-31'],
  [head('Review by: YYYY-MM-DD'), 'date unfilled'],
  [matter('review-by:')],
  [head('**Review Date**: 2025-02-03')],
  [head('Review by: the platform team (2025-02-03)')],
  [body('### Expiry\n\n30 days after it is issued.')],
  [body('## Summary\n\n- Expires: 30 days\n- Sunset date: 2020-01-01')],
  [body('The certificate:\n\n- Valid until: 2020-01-01')],
  [body('```\nexpires_on: 2020-01-01\n```')],
])

table('prose', [
  [body('- Revisit if: traffic\n  doubles'), 'prose manual'],
  [body('### 5. Revisit criteria\n\n- Traffic doubles\n  - by a lot\n- Costs rise'), 'prose manual', 'prose manual'],
  [body('## Reasons to reconsider\n\nTraffic doubles.'), 'prose manual'],
  [
    body('Revisit this decision when:\n\n1. Traffic doubles\n2. Costs rise\n\nOther text\n\n- No trigger'),
    'prose manual',
    'prose manual',
  ],
  [body('Revisit on 2026-03-01.'), 'date fired 2026-03-01'],
  [body('## Revisit Triggers\n\n- An outage like that of 2020-01-01 recurs'), 'prose manual'],
  [body('## Revisited\n\n2026-03-01')],
  [
    body(
      '**Trigger:** on push\n\n## Rollback Plan\n\n- Undo it\n\n## When to use queues\n\n- Always\n\n## Compliance\n\n- Met',
    ),
  ],
])

table(
  'dependencies and files',
  [
    ...Object.entries({
      'dependency fired': [
        '`left` reaches 19',
        'left >= 19.1',
        '@acme/ui 2.0.0',
        'moment is removed',
        'alias >= 3',
      ].concat(
        'node >= 20',
        'serde reaches 1.0',
        'example.test/kit >= 1.4',
        'Django >= 5',
        'tokio >= 1.2',
        'flask >= 3',
        'Old_Lib is removed',
      ),
      'dependency waiting': [
        'left reaches 20',
        'left > 19.1.0',
        'left is removed',
        'either >= 18',
        ...[
          'flask',
          'flask-login',
          'celery',
          'redis',
          'tokio',
          'serde-json',
          'nix',
          'rand',
          'pytest',
          'httpx',
          'ruff',
        ].map((name) => `${name} is removed`),
      ],
      'dependency manual': [
        'absent >= 2',
        'pinned >= 2',
        'local >= 2',
        'rails is removed',
        'it gets old',
        'momnet is removed',
        'mom is removed',
      ],
      'file fired': ['`src/new.ts` appears', 'src/**/*.ts exists', '`src/old.ts` is removed', 'legacy/ goes away'],
      'file manual': ['`src/legcy` is removed', '*.cobol is removed'],
      'file waiting': [
        '`src/next.ts` appears',
        '`src/new.ts` is deleted',
        '`src` is removed',
        'package.json is removed',
      ],
    }).flatMap(([expected, texts]) =>
      texts.map((text): [string, string] => [body(row(expected.split(' ')[0]!, text)), expected]),
    ),
    [body('Revisit if `left` reaches version 19.'), 'dependency fired'],
    [body('Revisit if `src/old.ts` is removed.'), 'file fired'],
    [body('Revisit if `src/old.ts` is removed and nobody minds.'), 'prose manual'],
    [body('Revisit if latency reaches 500'), 'prose manual'],
    [body('Revisit if caching is removed'), 'prose manual'],
  ],
  {
    'src/new.ts': '',
    'web/package.json': JSON.stringify({
      dependencies: { left: '^19.1.0', '@acme/ui': '~2.0.0', alias: 'npm:other@^3.1', either: '^17 || ^18' },
      devDependencies: { pinned: 'github:acme/pinned#9f3a', local: 'file:../local5' },
      engines: { node: '>=20' },
    }),
    'fixtures/package.json': '{ "dependencies": { "moment": "2.0.0" } }',
    'Cargo.toml':
      '[dependencies]\nserde = { version = "1.0.3", features = [] }\n"serde_json" = \'1\'\nrandom = { package = "rand" }\n[dependencies.tokio]\nversion = "1.2"\n[target.\'cfg(unix)\'.dependencies]\nnix.workspace = true\n',
    'go.mod': 'module x\n\nrequire (\n\texample.test/kit v1.4.2\n)\n',
    'requirements.txt': 'django[argon2]==5.1\nflask_login==0.6.3\n-r deps/more.txt\n',
    'requirements/base.txt': 'celery>=5\n',
    'deps/more.txt': 'redis\n',
    Gemfile: 'gem "rails"\n',
    'pyproject.toml':
      '[project]\ndependencies = ["Flask<4,>=3"]\n[project.optional-dependencies]\ntest = ["pytest"]\n[tool.poetry.group.dev.dependencies]\nhttpx = "^1"\n[dependency-groups]\nlint = ["ruff"]\n',
  },
  {
    'src/old.ts': 'old',
    'legacy/a.ts': 'a',
    'requirements.txt': 'old-lib\n',
    'web/package.json': '{ "dependencies": { "moment": "2.0.0" } }',
  },
)

table('a broken manifest', [[body(row('dependency', 'left is removed')), 'dependency manual']], { 'package.json': '{' })
table('no manifest', [[body(row('dependency', 'left is removed')), 'dependency manual']])

describe('findings', () => {
  const findingsOf = async (text: string, now?: string) => (await analyze({ [PATH]: text }, { now })).findings

  it('say what fired, and give its class', async () => {
    const findings = await findingsOf(
      matter('valid_until: 2026-06-01', body(row('date', '2026-06-13') + row('metric', 'depth', 'x'))),
    )
    expect(findings.map(({ data, severity, line }) => [data?.class, severity, line])).toEqual([
      ['EXPIRED', 'warning', 2],
      ['DATE-FIRED', 'warning', 16],
      ['FIRED', 'warning', 17],
    ])
    expect(findings[1]?.message).toBe(
      'ADR-0007 “Use queues”: Revisit date 2026-06-13 passed 2 days ago. Renew it, or supersede the decision.',
    )
  })

  it('give notice of a date within 30 days', async () => {
    expect(await findingsOf(body(row('date', '2026-07-15') + row('date', '2026-07-16')))).toMatchObject([
      { rule: 'trigger-due-soon', severity: 'notice', data: { due: '2026-07-15' } },
    ])
  })

  it('name a date that can be read in two ways, and never fire on it', async () => {
    expect(await findingsOf(`# Queues\n\nDate: 03/04/2024\nReview by: 01/02/2025\n`)).toMatchObject([
      {
        rule: 'trigger-unreadable',
        line: 4,
        message: expect.stringContaining('“01/02/2025” could be 2025-02-01 or 2025-01-02'),
      },
      { rule: 'record-unclear', line: 3, message: expect.stringContaining('“03/04/2024”') },
    ])
  })

  it('keep id and fingerprint through line shifts, reordering and time', async () => {
    const rows = [row('date', '2026-01-01'), row('date', '2026-02-01'), row('event', 'v1 ends', 'x')]
    const identify = async (text: string, now?: string) =>
      (await findingsOf(body(text), now)).map(({ id, fingerprint }) => `${id} ${fingerprint}`).sort()
    const before = await identify(rows.join(''))
    expect(new Set(before).size).toBe(3)
    expect(await identify(`More.\n\n${rows.toReversed().join('')}`, '2026-09-01')).toEqual(before)
  })

  it('keep the id and change the fingerprint when a date is renewed', async () => {
    const [[first], [renewed]] = [
      await findingsOf(head('Review by: 2026-01-01')),
      await findingsOf(head('Review by: 2026-05-01')),
    ]
    expect(renewed?.id).toBe(first?.id)
    expect(renewed?.fingerprint).not.toBe(first?.fingerprint)
  })

  it('count a relative date from the first commit, through a rename, and not in a shallow clone', async () => {
    const repo = aRepo()
      .on('2026-02-10')
      .commit({ 'adr/1-a.md': `# Queues\n\n${row('date', '+3 months')}` })
    repo.on('2026-06-01').move('adr/1-a.md', PATH)
    const triggersIn = async (one: typeof repo) =>
      (await analyzeDecisions(await one.sources())).section.records[0]?.triggers
    expect(await triggersIn(repo)).toMatchObject([{ state: 'fired', due: '2026-05-10' }])
    expect(await triggersIn(repo.clone('--depth=1'))).toMatchObject([
      { state: 'manual', note: expect.stringContaining('created') },
    ])
  })

  it('call a removal unreadable when history never had the thing, and unchecked without history', async () => {
    const rows = row('file', 'src/legcy is removed') + row('dependency', 'momnet is removed')
    const repo = aRepo()
      .commit({ 'package.json': '{}' })
      .commit({ [PATH]: body(rows) })
    expect((await analyzeDecisions(await repo.sources())).findings).toMatchObject([
      { rule: 'trigger-unreadable', message: expect.stringContaining('`src/legcy` has never been') },
      { rule: 'trigger-unreadable', message: expect.stringContaining('has ever had the dependency `momnet`') },
    ])
    const { findings, signals } = await analyzeDecisions(await repo.clone('--depth=1').sources())
    expect(findings).toEqual([])
    expect(signals.find(({ name }) => name === 'trigger-history')).toMatchObject({
      state: 'unavailable',
      cure: expect.any(String),
    })
  })

  it('call only a revisit heading without rows the legacy format', async () => {
    const texts = [
      '## Revisit Trigger\n\nSome day.',
      `## Revisit Trigger\n\n${row('event', 'v1', 'x')}`,
      '## Compliance\n\nMet.',
    ]
    const { section } = await analyze(numbered(texts.map(body)))
    expect(section.records.map(({ isLegacyFormat }) => isLegacyFormat)).toEqual([true, undefined, undefined])
  })
})
