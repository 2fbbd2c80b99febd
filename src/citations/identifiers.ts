/** camelCase, PascalCase or snake_case, which no ordinary word is. */
export const HAS_JOINT = /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z\d]/

/** What makes an `identifier-gone` finding the same from scan to scan, in a lesson or in a guide. */
export function identifierGone(
  path: string,
  line: number,
  name: string,
): { rule: 'identifier-gone'; path: string; line: number; about: string[]; facts: string[] } {
  return { rule: 'identifier-gone', path, line, about: [name], facts: [name] }
}
