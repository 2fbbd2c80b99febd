/** What issues, project documents and logs add to the radar. */
export interface IssueEvidence {
  /** Documents in each `PROJECT/` folder, so that a moved corpus is not taken for a change in defects. */
  corpus: Record<string, number>
}
