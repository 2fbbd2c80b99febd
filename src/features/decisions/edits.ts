import type { Plan } from '../../core/edit.js'
import type { DecisionRequest } from './commands.js'
import type { Sources } from './config.js'
import { planRenew } from './renew/plan.js'
import { planRetire } from './retire/plan.js'
import { planSettle } from './settle.js'

export function planDecisionEdit(sources: Sources, request: DecisionRequest): Promise<Plan> {
  if (request.command === 'retire') return planRetire(sources, request)
  return request.command === 'renew' ? planRenew(sources, request) : planSettle(sources, request)
}
