// The schemas of what features keep in the live issue. Apart from the list, which every command loads.
export { radarMemorySchema } from './radar/memory-schema.js'
