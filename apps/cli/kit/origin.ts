import { z } from 'zod';
import { friendlySummary } from '#api/matches.ts';
import { PURPOSES } from '#core/match/friendly.ts';

/** What `joute fetch` saves beside a record's own fields. The site's downloads have some of it. */
export const originSchema = z
  .object({
    contest: z.string(),
    team: z.string(),
    purpose: z.enum(['tournament', ...PURPOSES]),
    id: z.int(),
    key: z.string(),
    tournament: z.int(),
    sides: friendlySummary.shape.sides,
    teamIds: z.array(z.int()),
    countsInstead: z.int(),
    coach: z.boolean(),
  })
  .partial();

export type Origin = z.infer<typeof originSchema>;
