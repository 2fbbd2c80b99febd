import { usageWith } from '../checklist/commands.js'
import { editUsage } from '../scan/commands.js'

/** Every `/radar` command. Those that edit are the CLI's own. */
export const USAGE = usageWith(editUsage())
