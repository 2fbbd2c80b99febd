import { getInput, setSecret } from '@actions/core'
import { FAIL_ON, type FailOn } from '../core/report.js'
import type { Embed } from '../core/sources.js'
import type { FeatureName } from '../features/index.js'
import { UsageError } from '../lib/errors.js'
import { parseFeatureNames } from '../scan/scan.js'
import { DEFAULT_CONFIG_PATH } from '../setup/config.js'
import { embeddingsFrom } from '../setup/embeddings.js'
import { parseNow } from '../setup/now.js'

export interface Inputs {
  token: string
  config: string
  only: FeatureName[]
  report: 'artifact' | 'commit' | 'none'
  issue: boolean
  comment: boolean
  failOn: FailOn
  dryRun: boolean
  now: Date
  guardsResults: string
  artifactName: string
  embed?: Embed
}

function choice<T extends string>(name: string, choices: readonly T[], fallback: T): T {
  const given = getInput(name).toLowerCase() || fallback
  const chosen = choices.find((allowed) => allowed === given)
  if (chosen === undefined)
    throw new UsageError(`The input ${name} must be one of ${choices.join(', ')}, and is "${given}".`)
  return chosen
}

function flag(name: string, fallback: 'true' | 'false'): boolean {
  return choice(name, ['true', 'false'], fallback) === 'true'
}

function embeddings(): Embed | undefined {
  const given = ['url', 'model', 'key'].map(
    (part) => [`DECAY_RADAR_EMBEDDINGS_${part.toUpperCase()}`, getInput(`embeddings-${part}`)] as const,
  )
  if (getInput('embeddings-key') !== '') setSecret(getInput('embeddings-key'))
  return embeddingsFrom({ ...process.env, ...Object.fromEntries(given.filter(([, value]) => value !== '')) })
}

export function readInputs(): Inputs {
  return {
    token: getInput('token'),
    config: getInput('config').replaceAll('\\', '/').replace(/^\.\//, '') || DEFAULT_CONFIG_PATH,
    only: parseFeatureNames(getInput('only')),
    report: choice('report', ['artifact', 'commit', 'none'], 'artifact'),
    issue: flag('issue', 'true'),
    comment: flag('comment', 'true'),
    failOn: choice('fail-on', FAIL_ON, 'none'),
    dryRun: flag('dry-run', 'false'),
    now: parseNow(getInput('now')),
    guardsResults: getInput('guards-results'),
    artifactName: getInput('artifact-name'),
    embed: embeddings(),
  }
}
