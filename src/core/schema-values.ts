import * as z from 'zod'

// For the part of the report that every later release keeps. Each object may gain keys.

export const open = z.looseObject
export const path = z.string().describe('From the repository root, with `/`.')
export const count = z.int().nonnegative()
export const line = z.int().positive()
