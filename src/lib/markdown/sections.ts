/** Tells the lines that stand under one of the chosen headings, at any depth. `headings` are in the order of the text. */
export function linesUnderAny<Heading extends { line: number; level: number }>(
  headings: readonly Heading[],
  isChosen: (heading: Heading) => boolean,
): (line: number) => boolean {
  let chosenLevel = Infinity
  const sections = headings.map((heading) => {
    if (heading.level <= chosenLevel) chosenLevel = isChosen(heading) ? heading.level : Infinity
    return { line: heading.line, isUnder: chosenLevel !== Infinity }
  })
  return (line) => sections.findLast((section) => section.line <= line)?.isUnder ?? false
}
