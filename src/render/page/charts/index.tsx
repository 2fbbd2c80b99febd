import type { VNode } from 'preact'
import type { Chart } from '../../../core/chart.js'
import type { RepositoryLinks } from '../../../core/links.js'
import { Command, Empty, Section } from '../parts.js'
import { Words } from '../text.js'
import { CalendarChart } from './calendar.js'
import { ColumnsChart } from './columns.js'
import { GraphChart } from './graph.js'

export function ChartSection({ chart, links }: { chart: Chart; links: RepositoryLinks }): VNode {
  const { id, title, caption, drawing } = chart
  return (
    <Section id={id} title={title} caption={drawing.kind !== 'blank' && caption}>
      {drawing.kind === 'calendar' && <CalendarChart calendar={drawing} links={links} />}
      {drawing.kind === 'graph' && <GraphChart id={id} graph={drawing} links={links} />}
      {drawing.kind === 'columns' && <ColumnsChart title={title} chart={drawing} />}
      {drawing.kind === 'blank' && (
        <Empty>
          <p>
            <Words of={drawing.reason} />
          </p>
          {drawing.command !== undefined && <Command command={drawing.command} />}
        </Empty>
      )}
    </Section>
  )
}
