import { defineFeature } from '../../core/feature.js'
import { archiveCommand } from './commands.js'
import { CHANGE_RULES } from './rules.js'

export const changes = defineFeature({
  name: 'changes',
  config: async () => (await import('./config.js')).changesConfig,
  rules: CHANGE_RULES,
  section: async () => (await import('./schema.js')).sectionSchema,
  reads: async () => (await import('./scan.js')).changePaths,
  scan: async () => (await import('./scan.js')).analyzeChanges,
  check: async () => (await import('./check.js')).checkChanges,
  commands: [archiveCommand],
  edits: async () => (await import('./archive/plan.js')).planArchive,
  view: async () => (await import('./view.js')).changesView,
})
