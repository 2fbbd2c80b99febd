import * as z from 'zod'

// Our schemas parse once or twice in a run, so compiling them costs more than it saves.
z.config({ jitless: true })

/** One value or a list of them: people write both. */
export function oneOrMany<T extends z.ZodType>(item: T): z.ZodType<z.output<T>[], z.input<T> | z.input<T>[]> {
  return z.union([z.array(item), item.transform((value) => [value])])
}

/** A path or glob from the repository root, in the one form that the core uses. */
export const repoPath = z
  .string()
  .trim()
  .min(1)
  .transform((path) => path.replaceAll('\\', '/').replace(/^\.?\/+|\/+$/g, ''))

export const repoPaths = oneOrMany(repoPath)
