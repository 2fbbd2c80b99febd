import http from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { analyzeCatalog } from '../../../src/features/catalog/scan.js'
import { embeddingsFrom } from '../../../src/setup/embeddings.js'
import { lesson, POOL, TWINS, unrelated } from '../../support/catalog.js'
import { cliJson } from '../../support/cli.js'
import { aRepo, type TestRepo } from '../../support/repo.js'

const KEY = 'test-key'
let server: http.Server
afterEach(() => void server?.close().closeAllConnections())

/** An endpoint on loopback. It lists its vectors backwards, as the API allows. */
async function endpoint(vectorOf: (text: string) => unknown, status = 200) {
  const requests: { url?: string; authorization?: string; model: string; input: string[] }[] = []
  server = http.createServer(async (request, response) => {
    const { model, input } = (await json(request)) as { model: string; input: string[] }
    requests.push({ url: request.url, authorization: request.headers.authorization, model, input })
    const data = input.map((text, index) => ({ object: 'embedding', index, embedding: vectorOf(text) })).reverse()
    response.writeHead(status, { location: '/elsewhere' }).end(JSON.stringify({ object: 'list', data, model }))
  })
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve))
  const environment = {
    DECAY_RADAR_EMBEDDINGS_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    DECAY_RADAR_EMBEDDINGS_MODEL: 'small',
    DECAY_RADAR_EMBEDDINGS_KEY: KEY,
  }
  return { requests, environment }
}

async function auditWith(repo: TestRepo, environment: NodeJS.ProcessEnv) {
  const sources = await repo.sources()
  return analyzeCatalog({ ...sources, tools: { ...sources.tools, embed: embeddingsFrom(environment) } })
}

/** The twins lie at this cosine from each other, and every other topic on an axis of its own. */
function space(cosine: number) {
  const topics = ['kernel', 'banana', 'glacier', 'trumpet']
  return (text: string) => {
    const axes = topics.map((topic) => Number(text.includes(topic)))
    if (axes.includes(1)) return [0, 0, ...axes]
    return /exhausted|pool leaks/.test(text) ? [cosine, Math.sqrt(1 - cosine ** 2), ...axes] : [1, 0, ...axes]
  }
}

const twins = () => aRepo().commit({ ...unrelated(4), ...TWINS })

it.each([
  [0.95, [{ data: { confidence: 'high confidence' } }], 1],
  [0.85, [{ data: { confidence: 'review' } }], 1],
  [0.8, [{ data: { confidence: 'review' } }], 0],
  [0.7, [], 0],
])('grades a pair at cosine %d', async (cosine, expected, clusters) => {
  const { findings, section } = await auditWith(twins(), (await endpoint(space(cosine))).environment)
  expect(findings).toMatchObject(expected)
  expect(section.overlap.clusters).toHaveLength(clusters)
})

it('finds a pair that shares no words', async () => {
  const repo = aRepo().commit({
    ...unrelated(4),
    [POOL]: lesson({ title: 'Handles drain' }, 'One.'),
    'docs/solutions/x.md': lesson({ title: 'Sockets exhausted' }, 'Two.'),
  })
  const { findings } = await auditWith(repo, (await endpoint(space(0.95))).environment)
  expect(findings).toMatchObject([{ rule: 'catalog-overlap', signal: 'catalog-embeddings' }])
})

it('flags an entry that its own problem does not find, and adds to its score', async () => {
  const repo = aRepo().commit({
    ...unrelated(4),
    [POOL]: lesson({ title: 'Pool', problem: 'kernel banana glacier' }, 'Text.'),
  })
  const { findings, section } = await auditWith(repo, (await endpoint(space(1))).environment)
  expect(findings).toMatchObject([{ rule: 'catalog-recall', path: POOL }])
  expect(section.entries.map(({ score }) => score)).toEqual([82.5, 66, 66, 66, 66])
})

it.each([
  ['status 500', space(1), 500],
  ['status 307', space(1), 307],
  ['one vector for each text', () => 'base64', 200],
  ['different lengths', (text: string) => Array(text.length).fill(1), 200],
])('goes on without it, and says "%s"', async (reason, vectorOf, status) => {
  const { environment, requests } = await endpoint(vectorOf, status)
  const { findings, signals } = await auditWith(twins(), environment)
  expect(findings).toMatchObject([{ rule: 'catalog-overlap' }])
  expect(signals.at(-1)).toMatchObject({
    name: 'catalog-embeddings',
    state: 'unavailable',
    reason: expect.stringContaining(reason),
  })
  expect(requests).toHaveLength(1)
})

it('sends batches, and reports a missing model or a closed port', async () => {
  const { environment, requests } = await endpoint((text) => [Number(text)])
  const texts = Array.from({ length: 70 }, (_, n) => String(n))
  expect(await embeddingsFrom(environment)?.(texts)).toEqual({
    available: true,
    value: texts.map((n) => Float32Array.of(Number(n))),
  })
  expect(requests.map(({ input }) => input.length)).toEqual([64, 6])
  expect(await embeddingsFrom({ ...environment, DECAY_RADAR_EMBEDDINGS_MODEL: '' })?.(texts)).toMatchObject({
    reason: expect.stringContaining('no model'),
  })
  server.close().closeAllConnections()
  expect(await embeddingsFrom(environment)?.(texts)).toMatchObject({
    reason: expect.stringContaining('could not be reached'),
  })
})

it('is off until the environment names it', async () => {
  const { environment, requests } = await endpoint(space(0.95))
  const repo = twins()
  expect((await cliJson(repo, ['catalog'])).catalog.overlap.cosine).toBeNull()
  const report = await cliJson(repo, ['catalog'], environment)
  expect(report.catalog.overlap.cosine).toMatchObject({ highConfidencePairs: 1 })
  expect(requests).toMatchObject([{ url: '/v1/embeddings', authorization: `Bearer ${KEY}`, model: 'small' }])
  expect(JSON.stringify(report)).not.toContain(KEY)
})
