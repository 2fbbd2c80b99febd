export interface GuidesSection {
  /** `copies` are the identical files and the symbolic links that it stands for. */
  files: { path: string; copies?: string[] }[]
}
