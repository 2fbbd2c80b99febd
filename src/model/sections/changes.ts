export interface ChangeSummary {
  name: string
  path: string
  ready: boolean
  tasks: { done: number; total: number }
}

export interface ChangesSection {
  active: ChangeSummary[]
}
