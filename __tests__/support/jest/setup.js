import { register } from 'node:module'

// The real one asks the system at each read, and each start of git reads all of it.
if (process.platform !== 'win32')
  process.env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('npm_')))
process.setSourceMapsEnabled(true)
register('./loader.js', import.meta.url)
if (process.platform === 'linux') (await import('./git-launcher.ts')).startGitFromAShell()
