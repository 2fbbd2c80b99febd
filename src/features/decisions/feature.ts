import { defineFeature } from '../../core/feature.js'
import { DECISION_COMMANDS } from './commands.js'
import { DECISION_RULES } from './rules.js'

export const decisions = defineFeature({
  name: 'decisions',
  config: async () => (await import('./config.js')).decisionsConfig,
  rules: DECISION_RULES,
  section: async () => (await import('./schema.js')).sectionSchema,
  reads: async () => (await import('./documents.js')).decisionPaths,
  scan: async () => (await import('./scan.js')).scanDecisions,
  check: async () => (await import('./pull-request/index.js')).checkDecisions,
  why: { kind: 'decisions', find: async () => (await import('./why.js')).decisionsAbout },
  commands: DECISION_COMMANDS,
  edits: async () => (await import('./edits.js')).planDecisionEdit,
  mend: async () => (await import('./indexes/mend.js')).mendIndexes,
  documents: async () => (await import('./documents.js')).decisionDocuments,
  protectsDocuments: true,
  view: async () => (await import('./view.js')).decisionsView,
  charts: async () => (await import('./charts.js')).decisionCharts,
})
