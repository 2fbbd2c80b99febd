import { runAction } from './run.js'

void runAction().then((status) => (process.exitCode = status))
