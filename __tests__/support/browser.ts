import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, describe, expect } from '@jest/globals'
import type { Browser, BrowserContextOptions, Page } from 'playwright-core'
import { afterThisTest } from './jest/hooks.js'
import { scratchFolder } from './repo.js'

const { CHROMIUM, PATH = '', REQUIRE_BROWSER } = process.env
const executablePath =
  CHROMIUM ??
  ['chromium-headless-shell', 'chromium']
    .flatMap((name) => PATH.split(path.delimiter).map((folder) => path.join(folder, name)))
    .find((file) => fs.existsSync(file))

/** Without these, Chromium calls home. */
const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
]

let browser: Promise<Browser> | undefined

/** Tests that need a browser. Where there is none they are skipped aloud, unless `REQUIRE_BROWSER` is set. */
export function describeInBrowser(name: string, tests: () => void) {
  if (!executablePath) {
    const cause = 'there is no `chromium` on PATH, and CHROMIUM names no other browser'
    if (REQUIRE_BROWSER) throw new Error(`Cannot test ${name}: ${cause}.`)
    fs.writeSync(2, `Skipped the tests of ${name}: ${cause}.\n`)
    return describe.skip(name, tests)
  }
  describe(name, () => {
    afterAll(async () => {
      await (await browser)?.close()
      browser = undefined
    })
    tests()
  })
}

/** Opens a page from disk. The test fails if it asks for anything else, throws, or breaks its own policy. */
export async function openPage(
  html: string,
  { query = '', ...options }: BrowserContextOptions & { query?: string } = {},
) {
  browser ??= import('playwright-core').then(({ chromium }) => chromium.launch({ executablePath, args: QUIET }))
  const context = await (await browser).newContext({ offline: true, ...options })
  context.setDefaultTimeout(120_000)
  const page = await context.newPage()
  const file = path.join(scratchFolder(), 'page.html')
  fs.writeFileSync(file, html)
  const address = pathToFileURL(file).href
  const troubles: string[] = []
  page.on('request', (request) => request.url().startsWith(address) || troubles.push(request.url()))
  page.on('console', (message) => troubles.push(message.text()))
  page.on('pageerror', (error) => troubles.push(error.message))
  afterThisTest(async () => {
    await context.close()
    expect(troubles).toEqual([])
  })
  await page.goto(address + query)
  return page
}

/** What axe finds with every fold open, in light on a desktop and in dark on a phone, and any sideways scrolling. */
export async function accessibilityFaults(page: Page) {
  await page.evaluate(fs.readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'))
  await page.evaluate(() => document.querySelectorAll('details').forEach((fold) => (fold.open = true)))
  const faults: string[] = []
  for (const [colorScheme, width] of [
    ['light', 1280],
    ['dark', 360],
  ] as const) {
    await page.emulateMedia({ colorScheme })
    await page.setViewportSize({ width, height: 800 })
    const { violations } = await page.evaluate<import('axe-core').AxeResults>(
      `axe.run({ preload: false, resultTypes: ['violations'], rules: { 'target-size': { enabled: true } } })`,
    )
    faults.push(...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`)))
    if ((await page.evaluate(() => document.documentElement.scrollWidth)) > width) faults.push(`wider than ${width}`)
  }
  return faults
}
