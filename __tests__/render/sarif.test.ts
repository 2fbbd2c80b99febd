import { expect, it } from '@jest/globals'
import { finding } from '../../src/features/index.js'
import { toSarif } from '../../src/render/sarif.js'
import { scan } from '../../src/scan/scan.js'
import { aShop } from '../support/shop.js'

it('places every result in a file, with the fingerprint and the help that GitHub needs', async () => {
  const sources = await aShop().commit({ 'README.md': '# Shop\n' }).sources()
  const report = await scan(sources)
  report.findings.push(
    finding({
      rule: 'radar-target',
      message: 'Three issues report one defect.',
      facts: [],
      evidence: [{ kind: 'issue', number: 7 }],
    }),
  )
  const [{ results, tool }] = JSON.parse(JSON.stringify(toSarif(report, sources.workspace.files))).runs
  const [files, hashes] = [[] as string[], new Set()]
  for (const { locations, partialFingerprints } of results) {
    files.push(locations[0].physicalLocation.artifactLocation.uri)
    hashes.add(partialFingerprints.primaryLocationLineHash)
  }
  expect(files.filter((file) => !sources.workspace.hasFile(file))).toEqual([])
  expect([files.at(-1), hashes.size]).toEqual(['README.md', report.findings.length])
  for (const { fullDescription, help } of tool.driver.rules) {
    expect(fullDescription.text).toMatch(/^.{20,1024}$/)
    expect(help.markdown).toContain('**How to answer:**')
  }
})
