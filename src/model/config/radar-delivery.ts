import * as z from 'zod'

/** Keys of the `radar` section. */
export const radarDeliveryKeys = {
  stalePullRequestDays: z
    .int()
    .positive()
    .default(14)
    .describe('Days without activity after which a pull request is stale.'),
}
