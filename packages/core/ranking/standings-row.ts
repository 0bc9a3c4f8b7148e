import { z } from 'zod';

const rank = z.int().min(1);
const count = z.int().min(0);

export const standingsRow = z.object({
  rank: rank
    .nullable()
    .describe(
      'A reference has none, nor has a disqualified team, nor one whose place in a knockout is still open',
    ),
  team: z.string(),
  reference: z.literal(true).optional(),
  disqualified: z.literal(true).optional(),
  wins: count,
  draws: count,
  losses: count,
  score: z.number().optional().describe('Its mean score, in a game with scores'),
  place: z.number().optional().describe('Its mean place, in a game for more than two'),
  pairingPoints: z
    .number()
    .optional()
    .describe('In a Swiss: 1 for each pairing won or bye, and a half for each level one'),
  buchholz: z
    .number()
    .optional()
    .describe("The sum of its opponents' `pairingPoints`. Its own stand for a bye"),
  rating: z.number().optional(),
  low: z.number().optional().describe("With `high`, the rating's 95% interval"),
  high: z.number().optional(),
  rankRange: z
    .tuple([rank, rank])
    .optional()
    .describe(
      'The best and the worst rank that a finished tournament supports. Organizers see it, and may publish it',
    ),
  points: z.number().optional().describe('Only a stage with a weight gives points'),
});

export type StandingsRow = z.infer<typeof standingsRow>;
