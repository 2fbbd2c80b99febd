import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, it } from '@jest/globals'
import { analyzeChanges } from '../../../src/features/changes/scan.js'
import { cli, cliHere, PROJECT } from '../../support/cli.js'
import { runNode } from '../../support/process.js'
import { aRepo, type Files, type TestRepo } from '../../support/repo.js'
import { archive, delta, HALF_DONE, LIVING_SPEC, openSpecChange } from './fixtures.js'

const SPEC = 'openspec/specs/export/spec.md'
const ARCHIVED = 'openspec/changes/archive/2026-06-15-stream'
const FOLDERS = process.env.PATH!.split(path.delimiter)
const WITH_OPENSPEC = { PATH: [path.join(PROJECT, 'node_modules', '.bin'), ...FOLDERS].join(path.delimiter) }

function openspec(repo: TestRepo, ...args: string[]) {
  const entry = path.join(PROJECT, 'node_modules/@fission-ai/openspec/bin/openspec.js')
  return runNode([entry, ...args], repo.root, { OPENSPEC_TELEMETRY: '0', DO_NOT_TRACK: '1', CI: '1' })
}

function project(files: Files = {}, spec = LIVING_SPEC) {
  return aRepo().commit({
    [SPEC]: spec,
    ...openSpecChange('stream', { ...delta('MODIFIED', 'CSV', 'stream rows'), ...files }),
  })
}

describe('with the real OpenSpec CLI', () => {
  it('counts tasks as it does', async () => {
    const odd = '- [x] a\n  * [X] b\n1. [ ] c\n+ [~] d\n- [] e\n- [ x ] f\n- [a](link)\n- [WIP] g\n```\n- [ ] h\n```\n'
    const repo = aRepo().commit({
      ...openSpecChange('odd', { 'tasks.md': odd.replaceAll('\n', '\r\n') }),
      ...openSpecChange('own-schema', {
        '.openspec.yaml': 'schema: split\n',
        'work/a.md': HALF_DONE,
        'work/b.md': odd,
      }),
      'openspec/changes/scaffold/.openspec.yaml': 'schema: spec-driven\n',
      'openspec/schemas/split/schema.yaml':
        'name: split\nversion: 1\nartifacts:\n  - { id: tasks, generates: "work/*.md", description: Work, template: t.md }\n',
    })
    const theirs = JSON.parse((await openspec(repo, 'list', '--json', '--sort', 'name')).stdout).changes
    const { active } = (await analyzeChanges(await repo.sources())).section
    expect(active.map(({ tasks }) => tasks.total)).toEqual([7, 9, 0])
    expect(theirs).toMatchObject(
      active.map(({ name, tasks }) => ({ name, completedTasks: tasks.done, totalTasks: tasks.total })),
    )
  })

  it('merges several changes into one spec with --all, and leaves those whose order matters', async () => {
    const repo = project().commit({
      ...openSpecChange('batch', delta('MODIFIED', 'CSV', 'batch rows')),
      ...openSpecChange('pdf', delta('ADDED', 'PDF')),
      ...openSpecChange('xml', delta('ADDED', 'XML')),
    })
    const { stdout } = await cliHere(repo, ['archive', '--all'], WITH_OPENSPEC)
    expect(repo.read(SPEC).match(/(?<=Requirement: )\w+/g)).toEqual(['CSV', 'PDF', 'XML'])
    expect(stdout).toContain('Left stream: it shares a requirement with batch')
  })

  it('gives the living specs that it would, under our date and with their own line ends', async () => {
    const added = {
      'specs/import/spec.md': delta('ADDED', 'Upload')['specs/export/spec.md'],
      'design.md': '[spec](../../specs/export/spec.md)',
    }
    const [repo, direct] = [project(added, LIVING_SPEC.replaceAll('\n', '\r\n')), project(added)]
    const [ours] = await Promise.all([
      cliHere(repo, ['archive'], WITH_OPENSPEC),
      openspec(direct, 'archive', 'stream', '--yes'),
    ])
    expect(ours).toMatchObject({ status: 0, stdout: expect.stringContaining(`${SPEC} updated`) })
    expect(repo.read(SPEC)).toContain('SHALL stream rows')
    expect(repo.read(SPEC)).toBe(direct.read(SPEC).replaceAll('\n', '\r\n'))
    expect(repo.read('openspec/specs/import/spec.md')).toBe(direct.read('openspec/specs/import/spec.md'))
    expect(repo.read(`${ARCHIVED}/design.md`)).toBe('[spec](../../../specs/export/spec.md)')
    expect(repo.has('openspec/changes/stream') || repo.has(`${ARCHIVED}/retrospect.md`)).toBe(false)
  })

  it('merges a forced change, and leaves a retrospect', async () => {
    const repo = project({ 'tasks.md': HALF_DONE })
    await expect(archive(repo)).rejects.toThrow('1 of 2 tasks is open')
    expect((await cli(repo, ['archive', '--force', 'ships later'], WITH_OPENSPEC)).status).toBe(0)
    expect(repo.read(SPEC)).toContain('SHALL stream rows')
    expect(repo.read(`${ARCHIVED}/retrospect.md`)).toMatch(/override: force[^]*ships later/)
  })

  it('passes on its refusal, and changes nothing', async () => {
    const repo = project(delta('MODIFIED', 'Missing'))
    const result = await cli(repo, ['archive'], WITH_OPENSPEC)
    expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(/did not archive[^]*Missing/) })
    expect(repo.status()).toBe('')
  })
})

describe('without it', () => {
  it("refuses with the command to run, and never runs the checkout's own copy", async () => {
    const repo = project().commit({ '.gitignore': 'node_modules\n', 'node_modules/.bin/openspec': '#!/bin/sh\n' })
    const own = path.join(repo.root, 'node_modules', '.bin')
    fs.chmodSync(path.join(own, 'openspec'), 0o755)
    const others = FOLDERS.filter((folder) => !fs.existsSync(path.join(folder, 'openspec')))
    const result = await cli(repo, ['archive'], { PATH: [own, 'node_modules/.bin', ...others].join(path.delimiter) })
    expect(result).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/not on the PATH.*openspec archive stream/),
    })
    expect(repo.status()).toBe('')
  })

  it('abandons a change without merging its specs', async () => {
    const repo = project()
    await archive(repo, { abandoned: 'wrong direction' })
    expect(repo.read(SPEC)).toBe(LIVING_SPEC)
    expect(repo.read(`${ARCHIVED}-abandoned/ABANDONED.md`)).toContain('wrong direction')
    expect(repo.read(`${ARCHIVED}-abandoned/retrospect.md`)).toContain('override: abandoned')
  })
})
