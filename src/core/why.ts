import type { Results } from './report.js'

/** A file or a folder that somebody asks about. */
export interface Subject {
  /** From the root, which is the empty string. */
  path: string
  /** The file itself, or all the files in the folder. */
  files: readonly string[]
}

/** Something that is written about a subject. */
export interface Writing {
  /** The document; for a target, its file. */
  path: string
  line?: number
  id?: string
  title: string
  /** What it says, in its own words. */
  sentence?: string
  /** Why it matches, as in `cites the folder src/db`. */
  reason: string
  /** How many files the match stands for. The fewest come first. */
  breadth: number
}

export interface Writings extends Partial<Pick<Results, 'signals' | 'skipped'>> {
  /** One list for each subject, in their order. */
  found: Writing[][]
}

export const WRITING_KINDS = ['decisions', 'lessons', 'guides', 'targets'] as const
export type WritingKind = (typeof WRITING_KINDS)[number]

export interface PathAnswer extends Record<WritingKind, Writing[]> {
  path: string
  /** False for a file that is yet to be written, or a slip of the hand. */
  exists: boolean
}

export interface WhyReport extends Pick<Results, 'signals' | 'skipped'> {
  paths: PathAnswer[]
}
