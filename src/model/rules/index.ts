import { CATALOG_RULES } from './catalog.js'
import { CHANGE_RULES } from './changes.js'
import { DECISION_RULES } from './decisions.js'
import { PULL_REQUEST_RULES } from './pull-request.js'
import { RADAR_DELIVERY_RULES } from './radar-delivery.js'
import { RADAR_ISSUE_RULES } from './radar-issues.js'
import { RADAR_RULES } from './radar.js'

/** In the order in which findings of equal severity are shown. */
export const RULES = {
  ...DECISION_RULES,
  ...CATALOG_RULES,
  ...CHANGE_RULES,
  ...RADAR_RULES,
  ...RADAR_ISSUE_RULES,
  ...RADAR_DELIVERY_RULES,
  ...PULL_REQUEST_RULES,
}

export type RuleName = keyof typeof RULES

export const RULE_NAMES = Object.keys(RULES) as RuleName[]
