import { defineFeature } from '../../core/feature.js'
import { RADAR_RULES } from './rules.js'

export const radar = defineFeature({
  name: 'radar',
  config: async () => (await import('./config.js')).radarConfig,
  rules: RADAR_RULES,
  section: async () => (await import('./schema.js')).sectionSchema,
  async prefetch({ history, config }) {
    const trunk = await history.trunk(config.radar.trunk)
    if (trunk.available) void history.commits(trunk.value.sha)
  },
  scan: async () => (await import('./scan.js')).analyzeRadar,
  check: async () => (await import('./check.js')).checkRadar,
  why: { kind: 'targets', find: async () => (await import('./why.js')).targetsAbout },
  view: async () => (await import('./view/index.js')).radarView,
  charts: async () => (await import('./view/charts.js')).radarCharts,
})
