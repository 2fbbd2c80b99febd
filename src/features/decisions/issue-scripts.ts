import type { Evidence, Finding } from '../../core/finding.js'
import { ranSignal, unavailableSignal, type Signal } from '../../core/signal.js'
import { dayOf } from '../../lib/dates.js'
import { available, unavailable, valueOf, type Reading, type Unavailable } from '../../lib/reading.js'
import type { Sources } from './config.js'
import { finding } from './rules.js'
import type { UpstreamIssue } from './section.js'
import { issueIn, type IssueName } from './triggers/conditions.js'
import { closedClause, issueText, type Tester } from './triggers/evaluate.js'

const SIGNAL = 'issue-scripts'
const SCRIPT = /^scripts\/check-issue-(\d*)[^/]*\.sh$/

/** Absent while the issue is open. */
type Closing = { clause: string; evidence?: Evidence } | undefined

/** Reads the script's two assignments as text. */
function watchedIssue(text: string): IssueName | undefined {
  const assigned = (name: string): string | undefined =>
    new RegExp(`^[ \\t]*(?:\\w+ )?${name}=["']?([^\\s"']{1,300})`, 'm').exec(text)?.[1]
  const [url, number = ''] = [assigned('ISSUE_URL'), assigned('ISSUE_NUMBER')]
  // A number alone would name an issue of this repository, and the script watches another's.
  if (url === undefined) return undefined
  const home = url.replace(/\/((-\/)?issues\/?.*)?$/, '')
  return issueIn(url) ?? issueIn(home.includes('://') ? `${home}/issues/${number}` : `${home}#${number}`)
}

async function closingOf(
  path: string,
  issue: IssueName | undefined,
  tester: Tester,
  { config, tools }: Sources,
): Promise<Reading<Closing>> {
  if (config.runIssueScripts) {
    const output = await tools.runScript(path)
    if (!output.available) return unavailable(`\`${path}\` failed: ${output.reason}`)
    const state = /^state=(OPEN|CLOSED)\s*$/im.exec(output.value)?.[1]?.toUpperCase()
    if (state === undefined) return unavailable(`\`${path}\` printed no \`state=\` line`)
    const day = /^closed_at=(\d{4}-\d\d-\d\d)/m.exec(output.value)?.[1]
    return available(state === 'OPEN' ? undefined : { clause: `was closed${day ? ` on ${day}` : ''}` })
  }
  if (!issue)
    return unavailable(`\`${path}\` does not set ISSUE_URL and ISSUE_NUMBER`, 'Set them, or turn on `runIssueScripts`.')
  const state = await tester.lookUp(issue)
  if (!state.available) return state
  return available(
    state.value.state === 'open' ? undefined : { clause: closedClause(state.value), evidence: state.value.evidence },
  )
}

export async function upstreamIssues(
  tester: Tester,
  sources: Sources,
): Promise<{ upstream: UpstreamIssue[]; findings: Finding[]; signal: Signal }> {
  const { workspace, memory, now } = sources
  const upstream: UpstreamIssue[] = []
  const findings: Finding[] = []
  let failure: Unavailable | undefined
  for (const path of workspace.files.filter((file) => SCRIPT.test(file))) {
    const watched = watchedIssue(valueOf(workspace.read(path)) ?? '')
    const number = String(watched?.number ?? SCRIPT.exec(path)?.[1] ?? '')
    const issue = watched ? issueText(watched) : `issue ${number}`
    const closing = await closingOf(path, watched, tester, sources)
    if (!closing.available) failure ??= closing
    if (!closing.available || !closing.value) {
      upstream.push({ path, issue, state: closing.available ? 'open' : 'unknown' })
      continue
    }
    const { clause, evidence } = closing.value
    const checklist = [`docs/POST-${number}-ACTIONS.md`].find((file) => workspace.hasFile(file))
    const closed = finding({
      rule: 'upstream-closed',
      path,
      facts: [issue, clause],
      message: `Upstream ${issue} ${clause}. ${checklist ? `Work through \`${checklist}\`` : 'Take up what waited for it'}, then remove this script.`,
      evidence: [{ kind: 'file', path: checklist ?? path }, ...(evidence ? [evidence] : [])],
      data: { class: 'ISSUE-FIRED', issue, checklist },
    })
    findings.push(closed)
    const isNew = memory.available ? (memory.value.firstSeen.get(closed.id) ?? dayOf(now)) === dayOf(now) : undefined
    upstream.push({ path, issue, state: 'closed', isNew })
  }
  return {
    upstream,
    findings,
    signal: failure ? unavailableSignal(SIGNAL, failure) : ranSignal(SIGNAL, upstream.length),
  }
}
