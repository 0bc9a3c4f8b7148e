import { z } from 'zod';
import { seatSchema } from '../match/record-schema.ts';

/** The turn at which a match was thrown away, as the coach showed it. */
export const mistakeSchema = z.object({
  kind: z
    .enum(['missed-win', 'allowed-loss', 'drop'])
    .describe(
      "In a `missed-win`, `better` is proven to win `within` so many moves, and `played` not to. In an `allowed-loss`, `played` is proven to lose so soon, and `better` not to. A `drop` is a plain fall in the search's score",
    ),
  seat: seatSchema,
  turn: z.int().min(0).describe('How many turns came before it'),
  moves: z.array(z.string()).readonly().describe('The moves before it that its seat was told of'),
  position: z.unknown().describe('What that seat could see of the board'),
  played: z.string(),
  better: z.string(),
  good: z.array(z.string()).readonly().describe('Every move that was shown to do as well as `better`'),
  within: z
    .int()
    .min(1)
    .optional()
    .describe('Where it is proven: the most moves that the winner needs, from this turn on'),
});

export type Mistake = Readonly<z.infer<typeof mistakeSchema>>;
