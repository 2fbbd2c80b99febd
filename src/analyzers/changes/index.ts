import type { Analysis } from '../../model/report.js'
import type { ChangesSection } from '../../model/sections/changes.js'
import type { Sources } from '../../model/sources.js'

export declare function analyzeChanges(sources: Sources): Promise<Analysis<ChangesSection>>
