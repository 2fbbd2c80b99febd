import type { Site } from '../markdown/cite.js'
import type { Contents } from '../markdown/nodes.js'
import type { DeliveryEvidence } from '../model/sections/radar-delivery.js'

export declare function deliveryReport(evidence: DeliveryEvidence, site: Site): Contents
export declare function churnProposal(evidence: DeliveryEvidence, site: Site): Contents
