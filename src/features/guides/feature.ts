import { defineFeature } from '../../core/feature.js'
import { GUIDE_RULES } from './rules.js'

export const guides = defineFeature({
  name: 'guides',
  config: async () => (await import('./config.js')).guidesConfig,
  rules: GUIDE_RULES,
  section: async () => (await import('./schema.js')).sectionSchema,
  reads: async () => (await import('./files.js')).guidePaths,
  prefetch({ history }) {
    void history.mainline()
  },
  scan: async () => (await import('./scan.js')).analyzeGuides,
  check: async () => (await import('./check.js')).checkGuides,
  why: { kind: 'guides', find: async () => (await import('./why.js')).guidesAbout },
  mend: async () => (await import('./mend.js')).mendGuides,
  view: async () => (await import('./view.js')).guidesView,
})
