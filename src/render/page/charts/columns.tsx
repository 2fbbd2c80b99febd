import { scaleBand, scaleLinear } from 'd3-scale'
import { sum, sumBy } from 'es-toolkit'
import type { VNode } from 'preact'
import type { Columns } from '../../../core/chart.js'
import { Fold } from '../parts.js'
import { figure, longDay, shortDay } from '../text.js'

const [TOP, BASE, HEIGHT] = [24, 220, 246]
/** As many as fit side by side on a phone. */
const MOST_LABELS = 6

/** Widths are shares of the chart's own, so that it fits any screen and its text keeps one size. */
function percent(value: number): string {
  return `${value.toFixed(2)}%`
}

function Figures({ chart: { period, series, columns } }: { chart: Columns }): VNode {
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">{period}</th>
          {series.map(({ name }) => (
            <th scope="col">{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {columns.map(({ day, values }) => (
          <tr>
            <th scope="row">{longDay(day)}</th>
            {values.map((value) => (
              <td>{figure(value)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}

export function ColumnsChart({ title, chart }: { title: string; chart: Columns }): VNode {
  const { period, series, columns } = chart
  const totals = columns.map(({ values }) => sum(values))
  const days = columns.map(({ day }) => day)
  const x = scaleBand(days, [7, 100]).padding(0.35)
  const y = scaleLinear()
    .domain([0, Math.max(...totals)])
    .rangeRound([BASE, TOP])
    .nice(4)
  const colourOf = (index: number): string => (series[index]?.isRest ? 'series-rest' : `series-${index}`)
  const labelEvery = Math.ceil(columns.length / MOST_LABELS)
  const column = ({ day, values }: Columns['columns'][number], at: number): VNode => {
    const left = x(day) ?? 0
    const middle = percent(left + x.bandwidth() / 2)
    const edge = (index: number): number => y(sum(values.slice(0, index)))
    return (
      <g>
        {values.map((value, index) => (
          <rect
            class={colourOf(index)}
            x={percent(left)}
            width={percent(x.bandwidth())}
            y={edge(index + 1)}
            height={edge(index) - edge(index + 1)}
          >
            <title>{`${period} ${shortDay(day)}. ${series[index]?.name ?? ''}: ${figure(value)}`}</title>
          </rect>
        ))}
        {at % labelEvery === 0 && [
          <text class="sum" x={middle} y={edge(values.length) - 7}>
            {figure(sum(values))}
          </text>,
          <text x={middle} y={BASE + 20}>
            {shortDay(day)}
          </text>,
        ]}
      </g>
    )
  }
  return (
    <div class="card columns">
      <ul class="legend">
        {series.map(({ name }, index) => (
          <li class={colourOf(index)}>
            {name}{' '}
            <strong>{Math.round((100 * sumBy(columns, ({ values }) => values[index] ?? 0)) / sum(totals))}%</strong>
          </li>
        ))}
      </ul>
      <svg height={HEIGHT} role="img" aria-label={`${title}. The table below has the figures.`}>
        {y
          .ticks(4)
          .filter(Number.isInteger)
          .map((tick) => [
            <line x1="7%" x2="100%" y1={y(tick)} y2={y(tick)} />,
            <text class="tick" y={y(tick) + 4}>
              {figure(tick)}
            </text>,
          ])}
        {columns.map(column)}
      </svg>
      <Fold summary="As a table">
        <Figures chart={chart} />
      </Fold>
    </div>
  )
}
