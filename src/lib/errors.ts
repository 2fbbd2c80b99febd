/** Bad usage or bad configuration. Exit status 2. */
export class UsageError extends Error {}

/** An edit that we will not make. The message says how to proceed; nothing was changed. Exit status 1. */
export class Refusal extends Error {}

export function messageOf(error: unknown): string {
  return typeof error === 'object' && error !== null && 'message' in error ? String(error.message) : String(error)
}
