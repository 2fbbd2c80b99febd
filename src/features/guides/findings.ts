import { stepEvidence } from '../../citations/drift-findings.js'
import { BY_MEND, groupFinder } from '../../citations/groups.js'
import { identifierGone } from '../../citations/identifiers.js'
import type { Step } from '../../citations/whereabouts.js'
import type { Evidence, Finding } from '../../core/finding.js'
import { dayOf } from '../../lib/dates.js'
import { commandLine, listedPaths } from '../../lib/words.js'
import type { Fault } from './faults.js'
import type { Past } from './past.js'
import { finding, SIGNALS } from './rules.js'
import type { GoneSymbol } from './symbols.js'

function when({ commit }: Step): string {
  return `in ${commit.sha.slice(0, 7)} on ${dayOf(commit.time)}`
}

/** What happened to it, as a sentence without its full stop. */
function account({ rule, ref, to, command, manifest, steps }: Fault, { isOneChange, mainline }: Past): string {
  const last = steps.at(-1) ?? steps[0]
  if (rule === 'command-gone') {
    const what = `\`${ref}\` ${to === undefined ? 'from' : `to \`${to}\` in`} \`${manifest ?? ''}\``
    return isOneChange
      ? `This ${to === undefined ? 'removes' : 'renames'} ${what}, and the guide still says \`${command ?? ref}\``
      : `\`${command ?? ref}\` no longer works: commit ${last.commit.sha.slice(0, 7)} of ${dayOf(last.commit.time)} ${to === undefined ? 'removed' : 'renamed'} ${what}`
  }
  if (isOneChange) {
    return to === undefined
      ? `This deletes \`${ref}\`, which the guide names`
      : `This moves \`${ref}\` to \`${to}\`, and the guide still gives the old path`
  }
  if (to !== undefined) return `\`${ref}\` moved to \`${to}\` ${when(last)}`
  return `\`${ref}\` was deleted${mainline.exactRenamesOnly ? ', or moved and changed,' : ''} ${when(last)}`
}

function advice({ rule, to, fix, children }: Fault): string {
  const inside = children.length > 0 ? `The guide also names ${listedPaths(children)} in it. ` : ''
  const noun = rule === 'command-gone' ? 'command' : 'path'
  if (to !== undefined) return inside + (fix.splices ? `Update the ${noun}.` : `Update it by hand: ${fix.doubt}.`)
  return `${inside}${noun === 'command' ? 'Say what to run instead' : 'Name what replaced it'}, or remove the mention.`
}

function causeOf({ rule, ref, to, steps }: Fault): string {
  return rule === 'command-gone' ? ref : `${to === undefined ? 'deleted' : 'moved'} ${steps[0].commit.sha}`
}

/** A finding as `scan` gives it. A pull request's check adds to that. */
export function faultFindings(faults: readonly Fault[], past: Past): Finding[] {
  const groupOf = groupFinder(faults.map((fault) => ({ cause: causeOf(fault), path: fault.page.path })))
  return faults.map((fault) => {
    const { rule, page, line, ref, to, command, manifest, steps, fix, children, copies } = fault
    const { path } = page
    const isSafe = fix.splices !== undefined
    const proof: Evidence[] = past.isOneChange ? [] : steps.map(stepEvidence)
    return finding({
      rule,
      path,
      line,
      about: [ref],
      facts: [ref, to ?? null],
      message: `${account(fault, past)}. ${advice(fault)}`,
      evidence: [{ kind: 'file', path, line }, ...proof],
      data: {
        ref,
        ...(to !== undefined && { to, safe: isSafe }),
        ...(!past.isOneChange && { commit: steps[0].commit.sha }),
        ...(command !== undefined && { typed: command, manifest }),
        ...(children.length > 0 && { children }),
        ...(copies.length > 0 && { copies: copies.map((copy) => copy.page.path) }),
      },
      signal: rule === 'command-gone' ? SIGNALS.commands : SIGNALS.paths,
      group: isSafe ? BY_MEND : groupOf(causeOf(fault), path),
      ...(isSafe && {
        next: [{ command: commandLine('decay-radar', 'mend', path) }],
        proposal: {
          action: `updates the ${rule === 'command-gone' ? 'renamed commands' : 'moved paths'} in ${path}`,
          request: { command: 'mend', paths: [path] },
        },
      }),
    })
  })
}

export function symbolFinding({ page: { path }, line, name, definedIn }: GoneSymbol, { mainline }: Past): Finding {
  const commit = mainline.commits[definedIn.index]
  const proof = commit ? [stepEvidence({ commit })] : []
  return finding({
    ...identifierGone(path, line, name),
    message: `\`${name}\` was defined in \`${definedIn.path}\` when this line was written, and has left the code. Name what replaced it, or remove the mention.`,
    evidence: [{ kind: 'file', path, line }, ...proof],
    data: { ref: name, identifier: name },
    signal: SIGNALS.symbols,
  })
}
