import { uniq } from 'es-toolkit'
import type { Finding, Severity } from '../core/finding.js'
import { hasRun } from '../core/signal.js'
import { VERSION } from '../core/version.js'
import { ruleOf, type Report } from '../features/index.js'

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

function result(finding: Finding, ruleIndex: number): object {
  const { path, line } =
    finding.path === undefined ? (finding.evidence.find((entry) => entry.kind === 'file') ?? finding) : finding
  return {
    ruleId: finding.rule,
    ruleIndex,
    level: LEVELS[finding.severity],
    message: message(finding.message),
    locations: path === undefined ? [] : [location(path, line)],
    partialFingerprints: { 'decayRadar/v1': finding.id },
  }
}

export function toSarif({ findings, signals, skipped }: Report): object {
  const names = uniq(findings.map(({ rule }) => rule))
  const rules = names.map((id) => ({
    id,
    shortDescription: { text: ruleOf({ rule: id }).summary },
    defaultConfiguration: { level: LEVELS[ruleOf({ rule: id }).severity] },
  }))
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
        results: findings.map((finding) => result(finding, names.indexOf(finding.rule))),
      },
    ],
  }
}
