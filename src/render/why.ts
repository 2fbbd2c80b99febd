import { fileLink, type RepositoryLinks } from '../core/links.js'
import { WRITING_KINDS, type PathAnswer, type WhyReport, type Writing, type WritingKind } from '../core/why.js'
import { code, item, lineBreak, list, paragraph, section, strong, type Contents } from '../lib/markdown/nodes.js'
import { listed, plural } from '../lib/words.js'
import { notChecked } from './coverage.js'

const SHOWN = 10

const WORDS: Record<WritingKind, { noun: string; heading: string }> = {
  decisions: { noun: 'decision', heading: 'Decisions' },
  lessons: { noun: 'lesson', heading: 'Lessons' },
  guides: { noun: 'guide', heading: 'Guides' },
  targets: { noun: 'run of fixes', heading: 'Fixed again and again' },
}

function entry(links: RepositoryLinks, { path, line, id, title, sentence, reason }: Writing): ReturnType<typeof item> {
  const isOwnPath = reason.includes(`\`${path}\``)
  return item([
    title !== path && [strong(id === undefined || id === title ? title : `${id} ${title}`), lineBreak],
    sentence !== undefined && sentence !== title && [sentence, lineBreak],
    isOwnPath ? `It ${reason}.` : [fileLink(links, path, line), ` ${reason}.`],
  ])
}

function answerTree(answer: PathAnswer, links: RepositoryLinks, isPartial: boolean): Contents {
  const kinds = WRITING_KINDS.filter((kind) => answer[kind].length > 0)
  const counts = kinds.map((kind) =>
    plural(answer[kind].length, WORDS[kind].noun, WORDS[kind].noun.replace(/^\w+/, '$&s')),
  )
  const nothing = isPartial ? 'nothing in what could be read' : 'nothing is written about it'
  return [
    paragraph(
      strong(code(answer.path), `: ${listed(counts) || nothing}.`),
      !answer.exists && ' There is no such file or folder.',
    ),
    kinds.map((kind) => {
      const all = answer[kind]
      const rest = all.length > SHOWN && `${all.length - SHOWN} more: name a narrower path, or use \`--format json\`.`
      return section(3, WORDS[kind].heading, list([...all.slice(0, SHOWN).map((one) => entry(links, one)), rest]))
    }),
  ]
}

export function whyTree({ paths, signals, skipped }: WhyReport, links: RepositoryLinks): Contents {
  const unread = skipped.slice(0, SHOWN).map(({ path, reason }) => [code(path), ` was not read: ${reason}.`])
  const rest = skipped.length > SHOWN && `${plural(skipped.length - SHOWN, 'more file')}.`
  return [
    paths.map((answer) => answerTree(answer, links, signals.length + skipped.length > 0)),
    section(3, 'Not checked', notChecked(signals), list([...unread, rest])),
  ]
}
