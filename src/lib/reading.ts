/** Why something could not be read, and what would make it readable. */
export interface Unavailable {
  available: false
  reason: string
  cure?: string
  /** The repository has nothing for this check to read. Nothing went wrong, and no verdict needs to say so. */
  isInapplicable?: true
}

/** Absence is a type, so that it cannot be mistaken for zero. */
export type Reading<T> = { available: true; value: T } | Unavailable

export function available<T>(value: T): Reading<T> {
  return { available: true, value }
}

export function unavailable(reason: string, cure?: string): Unavailable {
  return cure === undefined ? { available: false, reason } : { available: false, reason, cure }
}

export function inapplicable(reason: string, cure?: string): Unavailable {
  return { ...unavailable(reason, cure), isInapplicable: true }
}

export function mapReading<T, U>(reading: Reading<T>, map: (value: T) => U): Reading<U> {
  return reading.available ? available(map(reading.value)) : reading
}

/** For callers that report the absence elsewhere, or to which it makes no difference. */
export function valueOf<T>(reading: Reading<T>): T | undefined {
  return reading.available ? reading.value : undefined
}
