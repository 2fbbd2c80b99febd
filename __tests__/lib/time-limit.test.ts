import { mapInTime } from '../../src/lib/time-limit.js'

it('stops work that runs on, and goes on with the rest', () => {
  const { results, late } = mapInTime([`${'a'.repeat(60)}b`, 'aa'], (text) => /^(a+)+$/.test(text))
  expect([[...results], late]).toEqual([[['aa', true]], [`${'a'.repeat(60)}b`]])
})

it('gives more time to work that a busy machine kept waiting', () => {
  const wait = (milliseconds: number) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds)
  expect(mapInTime([700], wait).late).toEqual([])
})
