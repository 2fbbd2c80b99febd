import { chunk } from 'es-toolkit'
import type { Embed } from '../core/sources.js'
import { available, unavailable, type Reading, type Unavailable } from '../lib/reading.js'

const BATCH = 64
const TIME_LIMIT_MS = 60_000
const CURE = 'Check `DECAY_RADAR_EMBEDDINGS_URL`, `DECAY_RADAR_EMBEDDINGS_MODEL` and `DECAY_RADAR_EMBEDDINGS_KEY`.'

interface Endpoint {
  url: URL
  model: string
  key?: string
}

// Neither the address nor the reply is ever quoted: either may hold the key.
function failure(what: string): Unavailable {
  return unavailable(`the embeddings endpoint ${what}`, CURE)
}

async function vectorsIn(body: unknown, count: number): Promise<Reading<Float32Array[]>> {
  const reply = (await import('./embeddings-reply.js')).embeddingsReply.safeParse(body)
  if (reply.data?.data.length !== count) return failure('did not answer with one vector for each text')
  const items = reply.data.data.toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0))
  return available(items.map(({ embedding }) => Float32Array.from(embedding)))
}

async function request({ url, model, key }: Endpoint, input: readonly string[]): Promise<Reading<Float32Array[]>> {
  const signal = AbortSignal.timeout(TIME_LIMIT_MS)
  try {
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
      body: JSON.stringify({ model, input }),
      // The texts go to the address that was named, and nowhere else.
      redirect: 'manual',
      signal,
    })
    const body = await response.text()
    return response.ok
      ? await vectorsIn(JSON.parse(body), input.length)
      : failure(`answered with status ${response.status}`)
  } catch (error) {
    if (error instanceof SyntaxError) return failure('did not answer with JSON')
    return failure(signal.aborted ? `took over ${TIME_LIMIT_MS / 1000} seconds` : 'could not be reached')
  }
}

/** A client for an OpenAI-compatible endpoint. Undefined unless the environment names one. */
export function embeddingsFrom(environment: NodeJS.ProcessEnv): Embed | undefined {
  const [address, model, key] = ['URL', 'MODEL', 'KEY'].map((name) =>
    environment[`DECAY_RADAR_EMBEDDINGS_${name}`]?.trim(),
  )
  if (!address) return undefined
  return async (texts) => {
    if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) return failure('has no http or https address')
    if (!model) return failure('was given no model')
    const url = new URL(address)
    url.pathname = url.pathname.replace(/(\/embeddings)?\/?$/, '/embeddings')
    const vectors: Float32Array[] = []
    for (const some of chunk(texts, BATCH)) {
      const batch = await request({ url, model, key }, some)
      if (!batch.available) return batch
      vectors.push(...batch.value)
    }
    const isEven = vectors.every(({ length }) => length === vectors[0]?.length)
    return isEven ? available(vectors) : failure('answered with vectors of different lengths')
  }
}
