import fs from 'node:fs'
import { dirname, join, relative } from 'node:path'
import js from '@eslint/js'
import { defineConfig } from 'eslint/config'
import typescript from 'typescript-eslint'

const foldersIn = (folder) =>
  fs
    .readdirSync(new URL(folder, import.meta.url), { withFileTypes: true })
    .flatMap((entry) => (entry.isDirectory() ? entry.name : []))
const FOLDERS = foldersIn('src')
const FEATURES = foldersIn('src/features')
const BASE = ['lib', 'core']

/** What each folder of `src/` may import. The entries (`action`, `cli`) may import anything. */
const MAY_IMPORT = {
  lib: [],
  core: ['lib'],
  repo: BASE,
  github: BASE,
  citations: BASE,
  edits: BASE,
  ...Object.fromEntries(FEATURES.map((name) => [`features/${name}`, [...BASE, 'citations']])),
  scan: [...BASE, 'citations', 'features'],
  checklist: [...BASE, 'features/index', 'features/stored'],
  render: [...BASE, 'features/index'],
  fleet: [...BASE, 'render', 'features/index'],
  bot: FOLDERS.filter((folder) => !['setup', 'action', 'cli'].includes(folder)),
  setup: FOLDERS.filter((folder) => !['action', 'cli'].includes(folder)),
}

function importRule(folder, allowed) {
  const message = `src/${folder} may import only: ${allowed.join(', ') || 'nothing of ours'}.`
  const paths = [folder, ...allowed].map((path) => `src/${path}`)
  const patterns = []
  if (folder !== 'repo') patterns.push({ regex: '^(node:)?child_process$', message: 'Only src/repo starts processes.' })
  if (folder !== 'github')
    patterns.push({ regex: '^(@octokit/|@actions/github)', message: 'Only src/github calls the API.' })
  return {
    files: [`src/${folder}/**/*.{ts,tsx}`],
    rules: { 'no-restricted-imports': ['error', { patterns }], 'layout/arrows': ['error', { paths, message }] },
  }
}

/** Judges an import by where it leads: a pattern cannot tell a feature's own `index.js` from the list of features. */
const arrows = {
  meta: { schema: false },
  create({ filename, options: [{ paths, message }], report }) {
    const check = ({ source }) => {
      if (!source?.value?.startsWith('.')) return
      const target = relative(import.meta.dirname, join(dirname(filename), source.value)).replaceAll('\\', '/')
      if (!paths.some((path) => target.startsWith(`${path}/`) || target === `${path}.js`))
        report({ node: source, message })
    }
    return { 'ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration': check }
  },
}

export default defineConfig(
  { ignores: ['dist', 'coverage', '.ci/tools'] },
  js.configs.recommended,
  {
    files: ['**/*.js'],
    languageOptions: { globals: { process: 'readonly', console: 'readonly', Buffer: 'readonly', URL: 'readonly' } },
  },
  { files: ['**/*.cjs'], languageOptions: { sourceType: 'commonjs' } },
  { files: ['__tests__/**/*.ts'], extends: [typescript.configs.recommended] },
  {
    files: ['src/**/*.{ts,tsx}'],
    plugins: { layout: { rules: { arrows } } },
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  Object.entries(MAY_IMPORT).map(([folder, allowed]) => importRule(folder, allowed)),
)
