import js from '@eslint/js'
import { defineConfig } from 'eslint/config'
import typescript from 'typescript-eslint'

const ANALYZERS = ['decisions', 'catalog', 'changes', 'radar']
const FOLDERS = 'model markdown repo github evidence analyzers scan checklist render edits bot setup action cli'.split(
  ' ',
)

/** The folders of `src/` that each folder may import. The entries (`action`, `cli`) may import any. */
const MAY_IMPORT = {
  model: [],
  markdown: ['model'],
  repo: ['model'],
  github: ['model'],
  evidence: ['model', 'markdown'],
  ...Object.fromEntries(ANALYZERS.map((name) => [`analyzers/${name}`, ['model', 'markdown', 'evidence']])),
  scan: ['model', 'markdown', 'evidence', 'analyzers'],
  checklist: ['model', 'markdown'],
  render: ['model', 'markdown'],
  edits: ['model'],
  bot: FOLDERS.filter((folder) => !['setup', 'action', 'cli'].includes(folder)),
  setup: FOLDERS.filter((folder) => !['action', 'cli'].includes(folder)),
}

function importRule(folder, allowed) {
  const own = folder.split('/').at(-1)
  const siblings = folder.startsWith('analyzers/') ? ANALYZERS : []
  const banned = [...FOLDERS, ...siblings].filter((name) => name !== own && !allowed.includes(name))
  const regex = `^(\\.\\.\\x2f)+(${banned.join('|')})\\x2f`
  const message = `src/${folder} may import only: ${allowed.join(', ') || 'nothing of ours'}.`
  const patterns = [{ regex, message }]
  if (folder !== 'repo') {
    patterns.push({ regex: '^(node:)?child_process$', message: 'Only src/repo starts processes.' })
  }
  if (folder !== 'github') {
    patterns.push({ regex: '^(@octokit/|@actions/github)', message: 'Only src/github calls the API.' })
  }
  return {
    files: [`src/${folder}/**`],
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      'no-restricted-syntax': ['error', { selector: `ImportExpression[source.value=/${regex}/]`, message }],
    },
  }
}

export default defineConfig(
  { ignores: ['dist', 'coverage', '.ci/tools'] },
  js.configs.recommended,
  {
    files: ['**/*.js'],
    languageOptions: { globals: { process: 'readonly', console: 'readonly', Buffer: 'readonly', URL: 'readonly' } },
  },
  { files: ['__tests__/**/*.ts'], extends: [typescript.configs.recommended] },
  {
    files: ['src/**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  Object.entries(MAY_IMPORT).map(([folder, allowed]) => importRule(folder, allowed)),
)
