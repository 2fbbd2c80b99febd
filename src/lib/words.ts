/** `3 records`, `1 entry`: a count with its noun. */
export function plural(count: number, singular: string, several = `${singular}s`): string {
  return `${count} ${count === 1 ? singular : several}`
}

/** `a`, `a and b`, `a, b and c`; past `most`, `a, b and 4 more`. */
export function listed(items: readonly string[], most = Infinity): string {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.slice(-1).join('')}`
}

/** The first three paths as code, and how many more there are. */
export function listedPaths(paths: readonly string[]): string {
  const quoted = paths.map((path) => `\`${path}\``)
  return listed(quoted, 3)
}

/** One line of at most `length` characters. */
export function clipped(text: string, length = 160): string {
  const line = text.replace(/\s+/g, ' ').trim()
  if (line.length <= length) return line
  return `${line
    .slice(0, length - 1)
    .replace(/[\ud800-\udbff]$/, '')
    .trimEnd()}…`
}

/** An order that no locale changes. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b)
}

/** Words as a person would type them into a shell. */
export function commandLine(...words: string[]): string {
  const quoted = (word: string): string => `'${word.replaceAll("'", String.raw`'\''`)}'`
  return words.map((word) => (/^[\p{L}\p{N}_./@+-]+$/u.test(word) ? word : quoted(word))).join(' ')
}
