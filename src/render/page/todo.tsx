import type { VNode } from 'preact'
import { placeOf, type Finding } from '../../core/finding.js'
import { citeEvidence, citeFinding, fileLink, type RepositoryLinks } from '../../core/links.js'
import { RULES } from '../../features/index.js'
import { code, joined, type Phrase } from '../../lib/markdown/nodes.js'
import { addsSomething } from '../findings.js'
import { filesOf, kindOf, ownersOf, type Todo } from '../queue.js'
import { Command, Fold, Lines, Tag } from './parts.js'
import { Words } from './text.js'

const MOST_PLACES = 2

function placesOf(todo: Todo, links: RepositoryLinks): Phrase {
  const [first, second] = todo.members
  const place = first && !second ? placeOf(first) : undefined
  if (place) return fileLink(links, place.path, place.line)
  const files = filesOf(todo)
  return joined([
    ...files.slice(0, MOST_PLACES).map(({ path }) => fileLink(links, path)),
    files.length > MOST_PLACES && `and ${files.length - MOST_PLACES} more`,
  ])
}

function evidenceOf(members: readonly Finding[], links: RepositoryLinks): Phrase[] {
  if (members.length === 1) return members.flatMap(({ evidence }) => evidence.map((one) => citeEvidence(links, one)))
  return members.map((member) => {
    const evidence = member.evidence.filter((one) => addsSomething(member, one))
    return joined([citeFinding(links, member), ...evidence.map((one) => citeEvidence(links, one))], ' · ')
  })
}

/** One thing to do: what, where and whose, the commands that end it, and its evidence in a fold. */
export function TodoItem({ todo, links }: { todo: Todo; links: RepositoryLinks }): VNode {
  const { id, severity, message, members, next = [] } = todo
  const rule = RULES[todo.rule ?? '']
  const evidence = evidenceOf(members, links)
  return (
    <li>
      <p class="about">
        {severity === 'error' && <Tag tone="bad">Error</Tag>}
        <span>{kindOf(todo)}</span>
      </p>
      <p class="message">
        <Words of={message} />
      </p>
      <p class="where">
        <Words of={joined([placesOf(todo, links), ownersOf(todo).join(', '), ['id\u00a0', code(id)]], ' · ')} />
      </p>
      {next.map((step) => (
        <Command {...step} />
      ))}
      {rule && (
        <Fold summary={`Evidence (${evidence.length}) and why it matters`}>
          <div class="inset">
            <Lines of={evidence} />
            <p>
              <strong>Why it matters.</strong> <Words of={rule.why} />
            </p>
            {next.length === 0 && (
              <p>
                <strong>What ends it.</strong> <Words of={rule.answer} />
              </p>
            )}
          </div>
        </Fold>
      )}
    </li>
  )
}
