import fs from 'node:fs'
import { Ajv2020 } from 'ajv/dist/2020.js'
import { CORE_SCHEMA, load } from 'js-yaml'
import { configAt } from '../../src/setup/config.js'
import { Team } from '../support/bot.js'
import { cliJson, PROJECT } from '../support/cli.js'
import { aGitHub } from '../support/github/index.js'
import { aShop } from '../support/shop.js'

// What users stored with format version 1. Never change these fixtures: every later release must open them.

const FOLDER = `${PROJECT}__tests__/formats/fixtures/v1/`
const stored = (name: string) => fs.readFileSync(FOLDER + name, 'utf8')
const ALL = { only: ['decisions', 'catalog', 'changes', 'radar'] } as const
const REPORT = 'docs/radar/RADAR-REPORT-2026-06-15'

function problems(name: string, value: unknown) {
  const schema = JSON.parse(fs.readFileSync(`${PROJECT}schemas/${name}.schema.json`, 'utf8'))
  const validate = new Ajv2020({ strict: false, validateFormats: false }).compile(schema)
  return validate(value) ? [] : validate.errors
}

it('opens the configuration, and the shipped schema agrees', async () => {
  const written = load(stored('config.yml'), { schema: CORE_SCHEMA }) as object
  expect(await configAt(`${FOLDER}config.yml`)).toMatchObject({
    ...written,
    decisions: { dueSoonDays: 14, exclude: ['docs/adr/drafts'] },
    radar: { windowDays: 28 },
  })
  expect(problems('config', written)).toEqual([])
  expect(problems('config', { radar: { windowDays: 'long' } })).not.toEqual([])
})

it("opens the report, and the shipped schema takes it and today's", async () => {
  const repo = aShop().commit({ [`${REPORT}.md`]: stored('report.md'), [`${REPORT}.json`]: stored('report.json') })
  const report = await cliJson(repo, ['scan', '--now', '2026-06-16'])
  expect(report.skipped).toEqual([])
  expect(report.radar.memory.targets).toMatchObject([{ id: 'RADAR-export', firstSeen: '2026-06-12', runs: 3 }])
  expect([problems('report', JSON.parse(stored('report.json'))), problems('report', report)]).toEqual([[], []])
  expect(problems('report', { ...report, findings: [{}] })).not.toEqual([])
})

it('opens the live issue with its answers, ages and text', async () => {
  const repo = aShop()
  const team = new Team(repo, await aGitHub(repo))
  team.github.addIssue({ body: stored('live-issue.md'), labels: ['radar'], author: 'lead' })
  await team.on('2026-06-16').run(ALL)
  expect(team.body).toMatch(/^Read on Mondays\./)
  expect(team.line('Queue the exports')).toMatch(/^- \[x\]/)
  expect(team.line('Run jobs from cron')).toContain('Dismissed (kept for the audit)')
  expect(team.line('pool-size')).toContain('Snoozed until 2026-12-01')
  expect(team.line('is finished')).toContain('first-seen: 2026-06-12 · runs: 3')
  expect(team.line('archives csv-export')).toContain('See #2')
  expect(team.line('RADAR-export')).toContain('first-seen: 2026-06-12 · runs: 3')
  expect(team.comments).toEqual([])
})
