// `import text from './file?inline'` gives a script or a style sheet, built for browsers, as one string.
import path from 'node:path'
import { build } from 'esbuild'

export async function inlineModule(file) {
  const { outputFiles } = await build({ entryPoints: [file], bundle: true, minify: true, write: false })
  return `export default ${JSON.stringify(outputFiles[0].text.trim())}`
}

export const inlineImports = {
  name: 'inline',
  setup(builder) {
    builder.onResolve({ filter: /\?inline$/ }, ({ path: target, resolveDir }) => ({
      path: path.relative('.', path.join(resolveDir, target.replace('?inline', ''))).replaceAll('\\', '/'),
      namespace: 'inline',
    }))
    builder.onLoad({ filter: /^/, namespace: 'inline' }, async ({ path: file }) => ({
      contents: await inlineModule(file),
    }))
  },
}
