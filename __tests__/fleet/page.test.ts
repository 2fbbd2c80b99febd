import { describe, expect, it } from '@jest/globals'
import type { Page } from 'playwright-core'
import { organisationPage } from '../../src/fleet/page/organisation.js'
import { rollUp } from '../../src/fleet/rollup.js'
import { accessibilityFaults, describeInBrowser, openPage } from '../support/browser.js'
import { cli } from '../support/cli.js'
import { anOrganisation } from '../support/organisation.js'
import { aShop } from '../support/shop.js'

/** checkout, billing, storefront, search, and eight more: 30 things to do. */
const TODOS = [12, 9, 4, 2, 1, 1, 1, 0, 0, 0, 0, 0]

function withNews() {
  const rollup = anOrganisation(TODOS)
  const item = rollup.repositories[1]!.items[2]!
  item.isNew = true
  const cleared = [{ ...item, repository: 'acme/ledger', message: 'A link led nowhere.' }]
  return { ...rollup, since: { day: '2026-06-08', new: 1, cleared, unconfirmed: [] } }
}

const tally = (page: Page) => page.locator('#queue output').textContent()
const names = (page: Page) => page.locator('tbody th a').allTextContents()
const query = (page: Page) => page.evaluate(() => Object.fromEntries(new URLSearchParams(location.search)))

describe('rollup --format html', () => {
  it('makes a page of real reports, and names the one that it cannot read', async () => {
    const repo = aShop()
    repo.write({ 'out/shop.json': (await cli(repo, ['scan', '--format', 'json'])).stdout, 'out/cut.json': '{' })
    const { status, stdout } = await cli(repo, ['rollup', 'out', '--format', 'html'])
    expect(status).toBe(0)
    expect(stdout).toMatch(/<h1>\d things to do in 1 of 1 repository<\/h1>/)
    expect(stdout).toContain('Queue the exports')
    expect(stdout).toMatch(/No report from <code>[^<]*cut[^<]*<\/code>/)
  })

  it('holds 10,000 items of 1,000 repositories in 10 MB, and says so when it cannot hold all', () => {
    const [whole, cut] = [10, 25].map((each) => organisationPage(anOrganisation(Array(1000).fill(each))))
    expect(whole!.match(/<li data-kind/g)).toHaveLength(10_000)
    expect(whole).not.toContain('This page holds')
    expect(cut).toMatch(/This page holds 1\d,000 of the 25,000/)
    expect(Buffer.byteLength(cut!)).toBeLessThan(10_000_000)
  })

  it('never reads as clean while something was not read', () => {
    expect(organisationPage(anOrganisation([0]))).toContain('Nothing to do in what could be read of 1 repository')
    expect(organisationPage(rollUp([], [], '2026-06-15'))).toContain('<h1>No repository was read</h1>')
    expect(organisationPage({ ...anOrganisation([0]), failed: [] })).toContain('Nothing here needs a person today.')
  })
})

describeInBrowser("an organisation's page", () => {
  it('has every repository and item without scripts, and no control that would not work', async () => {
    const page = await openPage(organisationPage(withNews()), { javaScriptEnabled: false })
    expect(await page.locator('h1').innerText()).toBe('30 things to do in 7 of 12 repositories')
    expect(await names(page)).toHaveLength(12)
    expect(await page.locator('tr', { hasText: 'acme/search' }).innerText()).toContain('Not fully checked')
    expect(await page.locator('tr', { hasText: 'acme/archive' }).innerText()).toContain('No report')
    await page.locator('#queue summary').click()
    expect(await page.locator('.todos > li:visible').count()).toBe(30)
    expect(await page.locator('#cleared').innerText()).toContain('A link led nowhere.')
    expect(await page.locator(':is(input, select, button):visible').count()).toBe(0)
  })

  it('keeps the filters in the address, through a reload and the back button', async () => {
    const page = await openPage(organisationPage(withNews()))
    await page.getByLabel('Kind', { exact: true }).selectOption('Fixed again and again')
    expect(await tally(page)).toBe('5 of 30')
    await page.getByLabel('Owner').selectOption('@acme/platform')
    expect(await query(page)).toEqual({ kind: 'Fixed again and again', owner: '@acme/platform' })
    await page.reload()
    expect(await page.locator('.todos .about strong').allTextContents()).toEqual(['acme/billing'])
    await page.goBack()
    await page.locator('#queue output', { hasText: '5 of 30' }).waitFor()
    expect(await page.getByLabel('Owner').inputValue()).toBe('')

    await page.getByLabel('Search', { exact: true }).fill('TIMEZONE storefront')
    expect(await tally(page)).toBe('1 of 30')
    await page.getByLabel('Only new').check()
    expect(await page.getByText('Nothing to do matches').isVisible()).toBe(true)
    await page.getByRole('button', { name: 'Clear filters' }).press('Enter')
    expect([await tally(page), await query(page)]).toEqual(['30 in all', {}])
    await page.getByRole('button', { name: 'Show 10 more' }).press('Enter')
    expect(await page.locator('.todos > li').count()).toBe(30)
  })

  it('sorts and searches the table from the keyboard, and leads from a count to its items', async () => {
    const page = await openPage(organisationPage(anOrganisation(TODOS)))
    const first = async () => (await names(page))[0]
    expect(await first()).toBe('acme/checkout')
    for (const [column, name] of [
      ['Repository', 'acme/alerts'],
      ['Repository', 'acme/storefront'],
      ['State', 'acme/search'],
      ['To do', 'acme/checkout'],
    ]) {
      await page.getByRole('button', { name: column }).press('Enter')
      expect(await first()).toBe(name)
    }
    await page.getByLabel('Find a repository').fill('ING')
    await page.reload()
    expect(await names(page)).toEqual(['acme/billing', 'acme/shipping', 'acme/pricing'])
    await page.getByRole('link', { name: '9', exact: true }).press('Enter')
    expect([await tally(page), (await query(page)).repository]).toEqual(['9 of 30', 'acme/billing'])
    expect(await page.locator(':focus').innerText()).toBe('To do')
  })

  it('shows what an old link filters by, and keeps foreign text as text', async () => {
    const markup = '"></option></select><img src=x>&amp;'
    const rollup = anOrganisation(TODOS)
    Object.assign(rollup.repositories[0]!, { name: markup, url: 'javascript:alert(1)', notChecked: [markup] })
    Object.assign(rollup.repositories[0]!.items[0]!, { message: markup, path: markup, command: markup })
    const page = await openPage(organisationPage(rollup), { query: '?owner=@acme/gone&sort=nonsense' })
    expect([await tally(page), await page.getByLabel('Owner').inputValue()]).toEqual(['0 of 30', '@acme/gone'])
    await page.locator('tbody').getByRole('link', { name: '12' }).click()
    expect([await tally(page), await query(page)]).toMatchObject(['12 of 30', { repository: markup }])
    expect(await page.locator('.message').first().innerText()).toBe(markup)
    expect(await page.locator('img, a[href^="javascript"]').count()).toBe(0)
  })

  it('is accessible', async () => {
    const page = await openPage(organisationPage(withNews()), { query: '?repository=acme/billing' })
    expect(await accessibilityFaults(page)).toEqual([])
  })
})
