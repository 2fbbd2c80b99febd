import fs from 'node:fs'
import { aRepo, type TestRepo } from './repo.js'

it('makes the commits and the index that git makes', () => {
  const [plain, real] = [aRepo(), aRepo()]
  real.git('config', 'made.by', 'git')
  const tell = (repo: TestRepo) => {
    repo
      .commit({}, '')
      .commit({ 'a.b': '1', 'a/b': '', a0: 'x', 'ü/队 列.md': 'é', 'a/c/d': '2' }, '\nOne  \n\n\n# Two\n\n')
    fs.chmodSync(`${repo.root}/a0`, 0o755)
    repo.by('Other').on('2026-02-03').branch('a/topic').commit({ 'a/c': null }).move('a.b', 'b/a')
    return [repo.head, repo.git('ls-files', '--stage'), repo.status(), repo.git('fsck', '--strict')]
  }
  expect(tell(plain)).toEqual(tell(real))
  expect([plain.has('.git/COMMIT_EDITMSG'), real.has('.git/COMMIT_EDITMSG')]).toEqual([
    process.platform === 'win32',
    true,
  ])
})
