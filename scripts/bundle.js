// Builds dist/: the Action, the CLI and the licence notices of all that they bundle.
import fs from 'node:fs'
import path from 'node:path'
import { build, transform } from 'esbuild'
import { importSource } from './import-source.js'
import { inlineImports } from './inline.js'

/** What nearly every command loads. */
const CORE = [
  './src/cli/commands/scan.ts',
  './src/citations/drift-findings.ts',
  './src/citations/extract.ts',
  './src/render/text.ts',
]

// esbuild makes a chunk for each set of lazy imports that share code, and each takes time to load.
// When every lazy import takes the whole core, the core stays in a few chunks.
const wholeCore = {
  name: 'whole-core',
  setup(builder) {
    builder.onResolve({ filter: /^\..*\.js$/ }, ({ kind, path: target, importer, resolveDir }) => {
      const file = path.relative('.', path.join(resolveDir, target)).replaceAll('\\', '/')
      const isLazy = kind === 'dynamic-import' && file.startsWith('src/') && path.basename(importer) !== 'main.ts'
      return isLazy ? { path: file, namespace: 'lazy' } : undefined
    })
    builder.onLoad({ filter: /^/, namespace: 'lazy' }, ({ path: file }) => ({
      contents: [...CORE.map((part) => `import '${part}'`), `export * from './${file}'`].join('\n'),
      resolveDir: '.',
    }))
  },
}

// Building the schema only to ask for its defaults would take a tenth of a short run.
const knownDefaults = {
  name: 'known-defaults',
  setup(builder) {
    builder.onLoad({ filter: /setup.config-defaults\.ts$/ }, async () => ({
      contents: `export const DEFAULTS = ${JSON.stringify((await importSource('src/setup/config-defaults.ts')).DEFAULTS)}`,
    }))
  },
}

const building = build({
  entryPoints: { index: 'src/action/main.ts', cli: 'src/cli/main.ts' },
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // Names stay, so that a stack trace can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  // V8 expands the `\p{L}` of a literal each time that it parses the code around it, even code that never runs.
  supported: { 'regexp-unicode-property-escapes': false },
  legalComments: 'none',
  preserveSymlinks: true,
  plugins: [wholeCore, knownDefaults, inlineImports],
  metafile: true,
  write: false,
})

// Each is required from beside the chunk that needs it, so most runs never parse them.
const apart = await build({
  entryPoints: ['src/lib/*.cjs'],
  outdir: 'dist/chunks',
  outExtension: { '.js': '.cjs' },
  bundle: true,
  platform: 'node',
  target: 'node20',
  minify: true,
  // gray-matter is always given our YAML reader, so its own older copy stays out.
  alias: { 'js-yaml': './node_modules/js-yaml/dist/js-yaml.mjs' },
  legalComments: 'none',
  preserveSymlinks: true,
  metafile: true,
  write: false,
})

// esbuild splits only ES modules, whose loader is slower: it reads each level of imports in several turns.
async function asCommonJs({ path: file, text }) {
  const { code } = await transform(text, {
    format: 'cjs',
    minifyWhitespace: true,
    supported: { 'dynamic-import': false },
    define: { 'import.meta': 'importMeta' },
    banner: `'use strict';const importMeta={get url(){return require('node:url').pathToFileURL(__filename).href}};`,
  })
  return { path: file, text: code }
}

const { metafile, outputFiles } = await building
const chunks = await Promise.all(outputFiles.map(asCommonJs))

function notice(folder) {
  const { name, version, license } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'))
  const texts = fs
    .readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .sort()
    .map((file) => fs.readFileSync(path.join(folder, file), 'utf8').replaceAll('\r\n', '\n').trim())
  return [`${name} ${version} (${license ?? 'licence not stated in package.json'})`, ...texts].join('\n\n')
}

const packages = Object.keys({ ...metafile.inputs, ...apart.metafile.inputs }).flatMap(
  (input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? [],
)
const notices = new Set([...new Set(packages)].sort().map(notice))

fs.rmSync('dist', { recursive: true, force: true })
fs.mkdirSync('dist/chunks', { recursive: true })
for (const file of [...chunks, ...apart.outputFiles]) {
  fs.writeFileSync(file.path, file.text, { mode: file.text.startsWith('#!') ? 0o755 : 0o644 })
}
fs.writeFileSync('dist/package.json', '{ "type": "commonjs" }\n')
fs.writeFileSync('dist/licenses.txt', `${[...notices].join(`\n\n${'-'.repeat(72)}\n\n`)}\n`)
