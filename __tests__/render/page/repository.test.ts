import { describe, expect, it } from '@jest/globals'
import { repositoryPage } from '../../../src/render/page/repository.js'
import { accessibilityFaults, describeInBrowser, openPage } from '../../support/browser.js'
import { cli, cliJson } from '../../support/cli.js'
import { aRepo, type TestRepo } from '../../support/repo.js'
import { aShop } from '../../support/shop.js'

const MARKUP = '</title></svg></script><img src=x onerror=alert(1)>"><a href="javascript:alert(1)">x</a>'

function aPublishedShop() {
  const repo = aShop().commit(
    { 'docs/adr/0010-cache.md': '---\nstatus: accepted\nreview-by: 2026-09-01\n---\n\n# Cache the prices\n' },
    'docs: decide on a cache',
  )
  repo.git('remote', 'add', 'origin', 'https://github.com/acme/shop.git')
  return repo
}

async function pageOf(repo: TestRepo, ...flags: string[]) {
  const { stdout, stderr } = await cli(repo, ['scan', '--format', 'html', ...flags])
  expect(stderr).toBe('')
  return stdout
}

describe('scan --format html', () => {
  it('gives the same bytes from the source and from the bundle, in any time zone, and obeys --fail-on', async () => {
    const repo = aPublishedShop()
    const built = await cli(repo, ['scan', '--format', 'html', '--fail-on', 'warning'], { TZ: 'Pacific/Pago_Pago' })
    expect(built.stdout).toMatch(/^<!doctype html>\n.*Content-Security-Policy" content="default-src 'none'/)
    expect([built.status, built.stdout]).toEqual([1, await pageOf(repo)])
  })

  it.each(['check', 'arc', 'init', 'mend', 'why src', 'explain trigger-fired'])('is refused by %s', async (typed) => {
    const repo = aRepo().commit({ 'src/a.ts': '' })
    const { status, stdout, stderr } = await cli(repo, [...typed.split(' '), '--format', 'html'])
    expect([status, stdout, repo.status()]).toEqual([2, '', ''])
    expect(stderr).toContain('The HTML page is for scan and rollup.')
  })

  it('says why there is nothing to draw, and never calls an unread history quiet', async () => {
    const repo = aRepo().commit({ 'docs/adr/0001-a.md': '# Use cron\n\n- Status: accepted\n' }).commit()
    const whole = await pageOf(repo)
    for (const text of ['needs a person today', 'renew --undated', 'has replaced another', 'No person has committed'])
      expect(whole).toContain(text)
    const shallow = await pageOf(repo.clone('--depth=1'))
    expect(shallow).toContain('Nothing to do in what could be read')
    expect(shallow).toContain('The history could not be read')
    expect(shallow).not.toContain('needs a person today')
  })

  it('draws no year of empty months when every review date is past', async () => {
    const record = '---\nstatus: accepted\nreview-by: 2025-01-01\n---\n\n# Use cron\n'
    const page = await pageOf(aRepo().commit({ 'docs/adr/0001-a.md': record }))
    expect(page).toContain('Date passed')
    expect(page).not.toContain('class="months"')
  })

  it('draws a circle of decisions, and only lists a web that is too large to read', async () => {
    const report = await cliJson(aShop(), ['scan'])
    const record = (number: number, by: number) => ({
      ...report.decisions.records[0],
      id: `ADR-${number}`,
      path: `${number}.md`,
      supersededBy: [`${by}.md`],
      successorIds: [`ADR-${by}`],
    })
    const web = Array.from({ length: 62 }, (_, at) => record(at + 3, at + 4))
    report.decisions.records = [record(1, 2), record(2, 1), ...web]
    const page = await repositoryPage(report)
    expect([page.match(/<foreignObject/g)?.length, page.match(/was replaced by/g)?.length]).toEqual([2, 63])
    expect(page).toContain('too large to draw')
  })

  it('leaves the charts out under a filter', async () => {
    const page = await pageOf(aShop(), 'docs/solutions')
    expect(page).toContain('1 thing to do about <code>docs/solutions</code>')
    expect(page).not.toContain('Work by week')
  })

  it('makes no link of an address that is not http or https', async () => {
    const report = await cliJson(aShop(), ['scan'])
    report.repository = { name: 'acme/shop', url: 'javascript:alert(1)//acme/shop' }
    report.findings[0].evidence.push({ kind: 'run', name: 'The nightly run', url: 'data:text/html,x' })
    const page = await repositoryPage(report)
    expect(page).toContain('The nightly run')
    expect(page.match(/<a [^>]*href="[^#][^>]*/g)).toBeNull()
  })
})

describeInBrowser("a repository's page", () => {
  it('shows the queue, its evidence and the three charts without scripts', async () => {
    const repo = aPublishedShop()
    const page = await openPage(await pageOf(repo), { javaScriptEnabled: false })
    const count = await page.locator('.todos > li').count()
    expect(await page.locator('h1').innerText()).toBe(`${count} things to do`)
    expect(await page.getByRole('button').count()).toBe(0)

    const overdue = page.locator('.todos > li', { hasText: 'Queue the exports' }).first()
    expect(await overdue.getByRole('link').first().getAttribute('href')).toBe(
      `https://github.com/acme/shop/blob/${repo.head}/docs/adr/0007-queues.md?plain=1#L4`,
    )
    await overdue.locator('summary').press('Enter')
    expect(await overdue.innerText()).toContain('Why it matters.')

    expect(await page.locator('.agenda li').allTextContents()).toEqual([
      '1 Sep 2026 in 78 daysADR-0010 Cache the prices',
      '1 May 2026 45 days agoADR-0007 Queue the exports',
    ])
    // 1 September 2026 is a Tuesday: the second cell of the first row, in the fourth month.
    const due = page.locator('.months > li').nth(3).locator('.due')
    expect([await due.getAttribute('x'), await due.getAttribute('y')]).toEqual(['15', '1'])
    const [old, successor] = await Promise.all(
      ['from cron', 'from timers'].map((hasText) => page.locator('.node', { hasText }).boundingBox()),
    )
    expect(old!.y + old!.height).toBeLessThan(successor!.y)
    expect(await page.locator('#work .sum').allTextContents()).toEqual(['0', '0', '1', '1', '2', '2'])
  })

  it('copies a command from the keyboard, and is accessible', async () => {
    const page = await openPage(await pageOf(aPublishedShop()), { permissions: ['clipboard-read', 'clipboard-write'] })
    await page.getByRole('button', { name: 'Copy decay-radar mend' }).press('Enter')
    await page.getByRole('status').getByText('Copied').waitFor({ state: 'attached' })
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^decay-radar mend/)
    expect(await accessibilityFaults(page)).toEqual([])
  })

  it('keeps foreign text as text in the queue, the calendar and the graph', async () => {
    const title = `${MARKUP}\u202e`
    const report = await cliJson(aPublishedShop(), ['scan'])
    for (const record of report.decisions.records) record.title = title
    Object.assign(report.findings[0], { message: title + 'w'.repeat(300), owners: [title], next: [{ command: title }] })
    report.repository.name = title
    const page = await openPage(await repositoryPage(report))
    expect(await page.locator('img, a[href^="javascript"]').count()).toBe(0)
    expect(await page.title()).toBe(`${MARKUP} · Decay Radar`)
    for (const part of ['#queue', '#reviews', '#replaced'])
      expect(await page.locator(part).textContent()).toContain(MARKUP)
    expect(await accessibilityFaults(page)).toEqual([])
  })
})
