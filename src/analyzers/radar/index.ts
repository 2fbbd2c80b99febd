import type { Analysis } from '../../model/report.js'
import type { RadarSection } from '../../model/sections/radar.js'
import type { Sources } from '../../model/sources.js'

export declare function analyzeRadar(sources: Sources): Promise<Analysis<RadarSection>>
