import { isQueued } from '../core/finding.js'
import { jsonText } from '../lib/json.js'
import { fileLink, type RepositoryLinks } from '../core/links.js'
import { jsonBeside, reportName } from '../core/report-files.js'
import { isQueuedTarget, type Report } from '../features/index.js'
import { isForbidden, isTransient, statusOf } from '../github/failures.js'
import * as git from '../github/git-data.js'
import { createPull, pullsFrom } from '../github/pulls.js'
import { dayOf } from '../lib/dates.js'
import { shortDigest } from '../lib/digest.js'
import { messageOf } from '../lib/errors.js'
import { link, type Phrase } from '../lib/markdown/nodes.js'
import { reportDocument } from '../render/report.js'
import { onOurBranch } from './branches.js'
import { compareLink, whyNoPull } from './pull-refusal.js'
import type { BotClient } from './trust.js'

const TRIES = 5

export interface StoredReport {
  /** Its place among the reports of its day. */
  run: number
  url?: string
  /** For the job summary. */
  note: Phrase
}

/** Equal for two reports that would tell a person the same. */
export function findingsDigest({ findings, radar }: Pick<Report, 'findings' | 'radar'>): string {
  const targets = radar?.memory.targets.filter(isQueuedTarget).map(({ id, state }) => `${id} ${state}`) ?? []
  const umbrellas = radar?.memory.umbrellas.map(({ number, state }) => `${number} ${state}`) ?? []
  return shortDigest(
    ...[
      ...findings.filter(isQueued).map(({ id, fingerprint }) => `${id} ${fingerprint}`),
      ...targets,
      ...umbrellas,
      ...(radar?.memory.churn ? [radar.memory.churn.fingerprint] : []),
    ].sort(),
  )
}

export function reportJson(report: Report): string {
  return jsonText(report)
}

function saysTheSame(stored: Buffer | undefined, report: Report): boolean {
  try {
    return findingsDigest(JSON.parse(String(stored)) as Report) === findingsDigest(report)
  } catch {
    return false
  }
}

/** The first free name of the day, unless the day's last report already says the same. The checkout may be behind. */
async function placeAt(
  client: BotClient,
  commit: string,
  folder: string,
  report: Report,
): Promise<{ run: number; path: string; exists: boolean }> {
  const pathOf = (run: number): string => `${folder === '' ? '' : `${folder}/`}${reportName(dayOf(report.now), run)}.md`
  let last: Buffer | undefined
  for (let run = 1; ; run++) {
    const json = await git.fileAt(client, commit, jsonBeside(pathOf(run)))
    if (json || (await git.fileAt(client, commit, pathOf(run)))) last = json
    else
      return saysTheSame(last, report)
        ? { run: run - 1, path: pathOf(run - 1), exists: true }
        : { run, path: pathOf(run), exists: false }
  }
}

/** Adds the report on top of whatever the branch holds by then. `from` is where a branch that is missing starts. */
async function commitTo(
  client: BotClient,
  branch: string,
  from: string,
  folder: string,
  report: Report,
): Promise<{ run: number; path: string; exists: boolean }> {
  for (let tries = 1; ; tries++) {
    const tip = await git.branchHead(client, branch)
    const parent = tip ?? (await git.branchHead(client, from)) ?? ''
    const place = await placeAt(client, parent, folder, report)
    if (place.exists) return place
    const tree = await git.createTree(client, (await git.getCommit(client, parent)).tree, [
      { path: place.path, bytes: Buffer.from(await reportDocument(report)) },
      { path: jsonBeside(place.path), bytes: Buffer.from(reportJson(report)) },
    ])
    const sha = await git.createCommit(client, `Add the Decay Radar report for ${dayOf(report.now)}`, tree, parent)
    try {
      await (tip === undefined ? git.createBranch(client, branch, sha) : git.moveBranch(client, branch, sha))
      return place
    } catch (error) {
      const lostRace = /fast.forward/i.test(messageOf(error)) || (await git.branchHead(client, branch)) !== tip
      if (tries >= TRIES || !(lostRace || isTransient(error))) throw error
    }
  }
}

function isProtected(error: unknown): boolean {
  const isRefusal = isForbidden(error) || statusOf(error) === 409 || statusOf(error) === 422
  return isRefusal && !/not accessible|fast.forward/i.test(messageOf(error))
}

async function proposeReport(
  client: BotClient,
  links: RepositoryLinks,
  { base, branch }: { base: string; branch: string },
  folder: string,
  report: Report,
): Promise<StoredReport> {
  const day = dayOf(report.now)
  const { run, path, exists } = await commitTo(client, branch, base, folder, report)
  const url = addressOf({ ...links, ref: branch }, path)
  const intro = `\`${base}\` is protected, so the report is on the branch \`${branch}\``
  const [earlier] = await pullsFrom(client, branch)
  try {
    const title = `Add the Decay Radar report for ${day}`
    const isProposed = earlier !== undefined && (exists || earlier.state !== 'merged')
    const { number } = isProposed
      ? earlier
      : await createPull(client, {
          title,
          body: 'The default branch is protected, so the report comes as a pull request.',
          head: branch,
          base,
        })
    return {
      run,
      url,
      note: [`${intro}, in `, link(`${links.repository?.url ?? ''}/pull/${number}`, 'a pull request'), '.'],
    }
  } catch (error) {
    return {
      run,
      url,
      note: [`${intro}: `, link(compareLink(links, base, branch), 'open the pull request'), `. ${whyNoPull(error)}`],
    }
  }
}

function addressOf(links: RepositoryLinks, path: string): string | undefined {
  const node = fileLink(links, path)
  return node.type === 'link' ? node.url : undefined
}

/** Never overwrites a report, and never forces a branch. */
export async function commitReport(
  client: BotClient,
  links: RepositoryLinks,
  branch: string,
  folder: string,
  report: Report,
): Promise<StoredReport> {
  const name = `report-${dayOf(report.now)}`
  const propose = (): Promise<StoredReport> =>
    onOurBranch(client, name, (ours) => proposeReport(client, links, { base: branch, branch: ours }, folder, report))
  if (await git.branchHead(client, `decay-radar/${name}`)) return propose()
  try {
    const { run, path, exists } = await commitTo(client, branch, branch, folder, report)
    return {
      run,
      url: addressOf(links, path),
      note: [exists ? 'Today’s report already says the same: ' : 'The report is committed: ', fileLink(links, path)],
    }
  } catch (error) {
    if (!isProtected(error)) throw error
    return propose()
  }
}
