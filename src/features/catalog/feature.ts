import { defineFeature } from '../../core/feature.js'
import { catalogCommand } from './commands.js'
import { DEFAULT_CATALOG } from './folder.js'
import { CATALOG_RULES } from './rules.js'

export const catalog = defineFeature({
  name: 'catalog',
  config: async () => (await import('./config.js')).catalogConfig,
  rules: CATALOG_RULES,
  section: async () => (await import('./schema.js')).sectionSchema,
  prefetch({ workspace, history }) {
    if (workspace.hasFolder(DEFAULT_CATALOG)) void history.mainline()
  },
  reads: async () => (await import('./entries.js')).entryPaths,
  scan: async () => (await import('./scan.js')).analyzeCatalog,
  check: async () => (await import('./check.js')).checkCatalog,
  why: { kind: 'lessons', find: async () => (await import('./why.js')).lessonsAbout },
  commands: [catalogCommand],
  edits: async () => (await import('./edit/index.js')).planCatalog,
  documents: async () => (await import('./entries.js')).lessonDocuments,
  view: async () => (await import('./view.js')).catalogView,
})
