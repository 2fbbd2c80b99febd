import { union } from 'es-toolkit'
import { changeFile } from '../../core/edit.js'
import type { Mended, MendScope } from '../../core/feature.js'
import { groupBy } from '../../lib/collections.js'
import { Refusal } from '../../lib/errors.js'
import type { Sources } from './config.js'
import { faultsIn, type Fault } from './faults.js'
import { originalOf, readGuides } from './files.js'
import { pagesOf } from './page.js'
import { pastOfChange } from './past.js'
import { surveyGuides, surveyHistory } from './survey.js'

function leftAlone({ page, line, ref, command, fix }: Fault): string[] {
  return fix.doubt === undefined ? [] : [`${page.path}:${line} still names \`${command ?? ref}\`: ${fix.doubt}.`]
}

/** Rewrites the safe renames of files and scripts. A guide is mended together with its copies, whichever was named. */
export async function mendGuides(sources: Sources, { covers, spares, change }: MendScope): Promise<Mended> {
  const { workspace } = sources
  const { guides: all, links } = readGuides(sources, workspace)
  const namesOf = ({ path }: { path: string }): string[] => [path, ...(links.get(path) ?? [])]
  const texts = new Set(all.filter((guide) => namesOf(guide).some(covers)).map(({ text }) => text))
  const guides = all.filter(({ text }) => texts.has(text))
  const covered = guides.flatMap(namesOf)
  if (guides.length === 0) return { covered, edits: [], summary: [], warnings: [] }

  const byPath = new Map(all.map((guide) => [guide.path, guide]))
  const pages = pagesOf(
    sources,
    union(
      guides,
      guides.flatMap((guide) => originalOf(guide, byPath) ?? []),
    ),
  )
  const survey = await (change
    ? surveyGuides(sources, pages, {
        tree: workspace,
        past: pastOfChange(
          change,
          workspace,
          pages.map(({ path }) => path),
        ),
      })
    : surveyHistory(sources, pages, { others: all }))
  if (!survey.available) throw new Refusal(`Renames cannot be followed: ${survey.reason}. ${survey.cure ?? ''}`.trim())
  const faults = faultsIn(survey.value, pages).filter(
    ({ rule, page, ref }) => texts.has(page.text) && !spares(rule, page.path, ref),
  )
  const safe = faults.flatMap((fault) => [fault, ...fault.copies]).filter(({ fix }) => fix.splices)
  return {
    covered,
    edits: [...groupBy(safe, ({ page }) => page)].map(([{ path, text }, inPage]) =>
      changeFile(
        path,
        text,
        inPage.flatMap(({ fix }) => fix.splices ?? []),
      ),
    ),
    summary: safe.map(({ page, ref, to = ref }) => `${page.path}: \`${ref}\` is now \`${to}\`.`),
    warnings: faults.flatMap(leftAlone),
  }
}
