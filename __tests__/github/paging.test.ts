import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { expect, it } from '@jest/globals'
import { LIMITS } from '../../src/core/limits.js'
import { createClient } from '../../src/github/client.js'
import { pullsFrom } from '../../src/github/pulls.js'
import { aGitHub } from '../support/github/index.js'

it('fails on a list that never ends, and asks for no page past the limit', async () => {
  let pages = 0
  const server = createServer((request, response) => {
    const link = `<http://${request.headers.host}/pulls?page=${++pages + 1}>; rel="next"`
    response.writeHead(200, { 'content-type': 'application/json', link }).end('[{"number":1}]')
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const apiUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  const client = createClient({ ...(await aGitHub()).connection, apiUrl })
  await expect(pullsFrom(client, 'topic').finally(() => server.close())).rejects.toThrow(/over 10000 pull requests/)
  expect(pages).toBe(LIMITS.apiPages)
})
