// What a tournament keeps of its stage, so that a later change to the stage does not alter it.
import { z } from 'zod';
import { EDITION } from './formats/format.ts';
import { FORMAT_NAMES } from './stages.ts';
import { isRanked, type StandingsRow } from './standings.ts';

export const termsSchema = z.object({
  format: z.enum(FORMAT_NAMES),
  edition: z.int().min(1).max(EDITION).optional(),
  rounds: z.int().min(1).optional(),
  matches: z.int().min(1).optional(),
  /** Teams that share a rank are listed by their seeds. Otherwise they go by name. */
  listsBySeed: z.boolean().optional(),
  /** The key of the stage that its teams come from, and how many do. */
  from: z.object({ kind: z.string(), top: z.int().min(1) }).optional(),
});

export const qualificationSchema = z.object({
  /** The tournament that the teams came from, and how many of its rejudges had been applied. */
  tournament: z.int(),
  revision: z.int(),
  /** The ids of the teams, from the top seed down. */
  qualified: z.array(z.int()),
  /** Those that had withdrawn, or had no entry, and so gave their place to the next. */
  passedOver: z.array(z.int()),
  /** Those of that tournament's teams that were then disqualified. */
  disqualified: z.array(z.int()).optional(),
});

export type Terms = z.infer<typeof termsSchema>;
export type Qualification = z.infer<typeof qualificationSchema>;

/** The first `top` teams that can play, in the order of the standings. */
export function topTeams(
  standings: readonly StandingsRow[],
  top: number,
  canPlay: (team: string) => boolean = () => true,
): string[] {
  return standings
    .filter(isRanked)
    .map(({ team }) => team)
    .filter(canPlay)
    .slice(0, top);
}
