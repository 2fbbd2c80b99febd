import fs from 'node:fs'
import { botClient, type BotClient } from '../bot/trust.js'
import type { Config, Sources } from '../features/index.js'
import { createClient } from '../github/client.js'
import { createTracker } from '../github/tracker.js'
import { messageOf, UsageError } from '../lib/errors.js'
import { available } from '../lib/reading.js'
import { trustFolder } from '../repo/git.js'
import { locateCheckout, type Checkout } from '../repo/locate.js'
import { connectionTo, findRepository } from '../setup/connection.js'
import { localSources } from '../setup/sources.js'
import { readPayload, type Payload } from './event.js'
import type { Inputs } from './inputs.js'

/** What every event's job starts from. */
export interface ActionContext {
  inputs: Inputs
  payload: Payload
  checkout: Checkout
  client: BotClient
  sources(config?: Config): Promise<Sources>
}

async function workspaceCheckout(): Promise<Checkout> {
  try {
    const workspace = fs.realpathSync.native(process.env.GITHUB_WORKSPACE || '.')
    trustFolder(workspace)
    return await locateCheckout(workspace)
  } catch (error) {
    const said = messageOf(error).replace(/ Run this inside one.*/, '')
    throw new UsageError(`There is no checkout to read: ${said} Run actions/checkout before this step.`, {
      cause: error,
    })
  }
}

export async function readActionContext(inputs: Inputs): Promise<ActionContext> {
  const checkout = await workspaceCheckout()
  const repository = await findRepository(checkout.root)
  const connection = connectionTo(repository, inputs.token)
  if (!connection.available)
    throw new UsageError(
      inputs.token
        ? `Cannot run: ${connection.reason}. ${connection.cure ?? ''}`
        : 'The input token is empty. Leave it out to use GITHUB_TOKEN.',
    )
  const tracker = available(createTracker(connection.value))
  return {
    inputs,
    payload: readPayload(),
    checkout,
    client: botClient(createClient(connection.value)),
    async sources(config) {
      const local = await localSources(checkout, { now: inputs.now, config })
      return { ...local, repository, tracker, tools: { ...local.tools, embed: inputs.embed } }
    },
  }
}
