// What a tournament keeps of its stage, so that a later change to the stage does not alter it.

import { z } from 'zod';
import type { TeamId } from '../ids.ts';
import { EDITION } from './formats/format.ts';
import { FORMAT_NAMES } from './stages.ts';
import { isRanked, type TeamRow } from './standings.ts';

export const termsSchema = z.object({
  format: z.enum(FORMAT_NAMES),
  edition: z.int().min(1).max(EDITION).optional(),
  rounds: z.int().min(1).optional(),
  matches: z.int().min(1).optional(),
  /** Teams that share a rank are listed by their seeds. Some stored runs lack it, and list them by name. */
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

/** The first `top` teams of the standings, apart from those that are passed over. */
export function topTeams(
  standings: readonly TeamRow[],
  top: number,
  passedOver: readonly TeamId[] = [],
): TeamRow[] {
  return standings.filter((row) => isRanked(row) && !passedOver.includes(row.teamId)).slice(0, top);
}

type Named = Pick<TeamRow, 'team' | 'teamId'>;

/** The names of the teams that come in and of those that go out, or `null` if none comes in. */
export function swapBetween(
  before: readonly Named[],
  after: readonly Named[],
): { in: string[]; out: string[] } | null {
  const onlyIn = (some: readonly Named[], others: readonly Named[]): string[] => {
    const ids = new Set(others.map(({ teamId }) => teamId));
    return some.filter(({ teamId }) => !ids.has(teamId)).map(({ team }) => team);
  };
  const coming = onlyIn(after, before);
  return coming.length === 0 ? null : { in: coming, out: onlyIn(before, after) };
}
