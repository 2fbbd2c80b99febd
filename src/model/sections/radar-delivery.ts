/** What CI, open pull requests and the release plan add to the radar. */
export interface DeliveryEvidence {
  /** For the report's header: the CI-churn procedure that applies, or `none`. */
  sop: string
}
