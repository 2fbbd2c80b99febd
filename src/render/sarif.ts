import { uniq } from 'es-toolkit'
import { placeOf, type Finding, type Severity } from '../core/finding.js'
import { hasRun } from '../core/signal.js'
import { VERSION } from '../core/version.js'
import { ruleOf, type Report } from '../features/index.js'
import { shortDigest } from '../lib/digest.js'
import { isInside } from '../lib/paths.js'
import { ruleFacts } from './rule-text.js'

const LEVELS: Record<Severity, string> = { error: 'error', warning: 'warning', notice: 'note' }

/** In a SARIF message, brackets make a link and braces a placeholder. */
function message(text: string): object {
  return { text: text.replace(/[[\]\\]/g, '\\$&').replace(/[{}]/g, '$&$&') }
}

function location(path: string, line = 1): object {
  const uri = path.split('/').map(encodeURIComponent).join('/')
  return {
    physicalLocation: { artifactLocation: { uri, uriBaseId: '%SRCROOT%' }, region: { startLine: Math.max(line, 1) } },
  }
}

/** GitHub needs a file for every result. A folder's first file stands for it, and the README for the repository. */
function locationOf(finding: Finding, files: readonly string[]): object {
  const place = placeOf(finding)
  if (!place?.path) return location(files.find((path) => /^readme(\.\w+)?$/i.test(path)) ?? files[0] ?? 'README.md')
  const inside = place.line === undefined ? files.find((path) => isInside(path, place.path)) : undefined
  return location(inside ?? place.path, place.line)
}

function descriptor(id: string): object {
  const rule = ruleOf({ rule: id })
  const help = (mark: string): string =>
    [rule.summary, ...ruleFacts(rule).map(([label, text]) => `${mark}${label}:${mark} ${text}`)].join('\n\n')
  return {
    id,
    shortDescription: { text: rule.summary },
    fullDescription: { text: `${rule.summary} ${rule.why}` },
    help: { text: help(''), markdown: help('**') },
    defaultConfiguration: { level: LEVELS[rule.severity] },
  }
}

function result(finding: Finding, ruleIndex: number, files: readonly string[]): object {
  return {
    ruleId: finding.rule,
    ruleIndex,
    level: LEVELS[finding.severity],
    message: message(finding.message),
    locations: [locationOf(finding, files)],
    // GitHub matches alerts by the first alone. Made from the id, it survives an edit of the line.
    partialFingerprints: { primaryLocationLineHash: `${shortDigest(finding.id)}:1`, 'decayRadar/v1': finding.id },
  }
}

export function toSarif({ findings, signals, skipped }: Report, files: readonly string[] = []): object {
  const names = uniq(findings.map(({ rule }) => rule))
  const rules = names.map(descriptor)
  const notes = [
    ...signals.filter((signal) => !hasRun(signal)).map(({ name, reason = '' }) => `${name} was not checked: ${reason}`),
    ...skipped.map(({ path, reason }) => `${path} was skipped: ${reason}`),
  ]
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Decay Radar', version: VERSION, rules } },
        invocations: [
          {
            executionSuccessful: true,
            toolExecutionNotifications: notes.map((text) => ({ level: 'note', message: message(text) })),
          },
        ],
        results: findings.map((finding) => result(finding, names.indexOf(finding.rule), files)),
      },
    ],
  }
}
