// What a terminal or a runner's log would act on, and `JSON.stringify` leaves raw.
const ACTIVE = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]|(?<=##)\[/g

/** Indented JSON that is safe to print. Escaped, each string is the same to a JSON reader. */
export function jsonText(value: unknown): string {
  const escape = (mark: string): string => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`
  return `${JSON.stringify(value, null, 2).replace(ACTIVE, escape)}\n`
}
