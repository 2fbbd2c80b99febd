import { register } from 'node:module'

process.setSourceMapsEnabled(true)
register('./loader.js', import.meta.url)
if (process.platform === 'linux') (await import('./git-launcher.ts')).startGitFromAShell()
