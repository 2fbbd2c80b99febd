import { graphlib, layout } from '@dagrejs/dagre'
import { curveBasis, line } from 'd3-shape'
import type { VNode } from 'preact'
import type { Graph } from '../../../core/chart.js'
import { fileLink, type RepositoryLinks } from '../../../core/links.js'
import type { Phrase } from '../../../lib/markdown/nodes.js'
import { clipped } from '../../../lib/words.js'
import { Fold, Lines, Some } from '../parts.js'
import { Words } from '../text.js'

const CHAIN_BOX = { width: 292, height: 80 }
/** Narrower, so that the next box shows at a phone's edge. */
const BRANCH_BOX = { width: 240, height: 80 }
const FAMILIES_SHOWN = 6
/** A family with more could not be read, and its layout would take long. The list has it. */
const MOST_ARROWS = 60

interface Point {
  x: number
  y: number
}

const curve = line<Point>(
  ({ x }) => x,
  ({ y }) => y,
)
  .curve(curveBasis)
  .digits(1)

interface Props {
  id: string
  graph: Graph
  links: RepositoryLinks
}

/** The places of the nodes that arrows join, the largest set first. */
function familiesOf({ arrows }: Graph): number[][] {
  const whole = new graphlib.Graph()
  for (const { from, to } of arrows) whole.setEdge(String(from), String(to))
  return graphlib.alg
    .components(whole)
    .map((family) => family.map(Number))
    .sort((a, b) => b.length - a.length)
}

function arrowsOf({ arrows }: Graph, members: readonly number[]): Graph['arrows'] {
  return arrows.filter(({ from }) => members.includes(from))
}

function Family({ id, graph, links, members }: Props & { members: readonly number[] }): VNode {
  const arrows = arrowsOf(graph, members).map((arrow) => ({ ...arrow, points: [] }))
  // A plain chain runs down, and so fits a phone.
  const isChain = [new Set(arrows.map(({ from }) => from)), new Set(arrows.map(({ to }) => to))].every(
    (ends) => ends.size === arrows.length,
  )
  const size = isChain ? CHAIN_BOX : BRANCH_BOX
  const boxes = members.map((place) => ({ place, ...size, x: 0, y: 0 }))
  const frame = {
    rankdir: isChain ? 'TB' : 'LR',
    nodesep: 12,
    ranksep: isChain ? 30 : 44,
    width: 0,
    height: 0,
  } as const
  const drawing = new graphlib.Graph().setGraph(frame)
  for (const box of boxes) drawing.setNode(String(box.place), box)
  for (const arrow of arrows) drawing.setEdge(String(arrow.from), String(arrow.to), arrow)
  // It writes the sizes and positions into the objects that it was given.
  layout(drawing)
  const name = graph.nodes[members[0] ?? 0]?.name ?? ''
  return (
    <div class="family" role="group" aria-label={`Linked with ${name}`} tabIndex={isChain ? undefined : 0}>
      <svg width={frame.width} height={frame.height}>
        {arrows.map(({ points }) => (
          <path class="arrow" d={curve(points) ?? ''} marker-end={`url(#${id}-head)`} />
        ))}
        {boxes.map(({ place, x, y }) => {
          const node = graph.nodes[place]
          return (
            node && (
              <foreignObject x={x - size.width / 2} y={y - size.height / 2} {...size}>
                <div class={node.isPast ? 'node past' : 'node'} title={node.title}>
                  <p>
                    <strong>
                      <Words of={fileLink(links, node.path, node.line, node.name)} />
                    </strong>{' '}
                    <small>{node.note}</small>
                  </p>
                  <p>
                    <Words of={clipped(node.title)} />
                  </p>
                </div>
              </foreignObject>
            )
          )
        })}
      </svg>
    </div>
  )
}

export function GraphChart(props: Props): VNode {
  const { id, graph, links } = props
  const families = familiesOf(graph)
  const drawn = families.filter((members) => arrowsOf(graph, members).length <= MOST_ARROWS)
  const named = (place: number): Phrase => {
    const node = graph.nodes[place]
    return node && [fileLink(links, node.path, node.line, node.name), ` “${clipped(node.title, 90)}”`]
  }
  return (
    <div class="card graph">
      <svg class="unseen" aria-hidden="true">
        <marker id={`${id}-head`} refX="6" refY="3" markerWidth="6" markerHeight="6" orient="auto">
          <path d="M0 0l6 3-6 3z" />
        </marker>
      </svg>
      <Some of={drawn} most={FAMILIES_SHOWN}>
        {(some) => (
          <div class="families">
            {some.map((members) => (
              <Family {...props} members={members} />
            ))}
          </div>
        )}
      </Some>
      <Fold summary={drawn.length < families.length ? 'As a list, with those too large to draw' : 'As a list'}>
        <Lines of={graph.arrows.map(({ from, to }) => [named(from), ` ${graph.relation} `, named(to)])} most={50} />
      </Fold>
    </div>
  )
}
