// The form of a contest's archive, which the server writes and `joute verify` reads. See docs/reference/files.md.

import { z } from 'zod';
import { extensionOf } from '../languages.ts';
import { recordSchema } from '../match/record-schema.ts';
import { storedSettingsSchema } from '../match/settings-schema.ts';
import { entryName } from '../text/text.ts';
import { TOURNAMENT_STATUSES } from './stages.ts';
import { standingsRow } from './standings-row.ts';
import { qualificationSchema, termsSchema } from './terms.ts';

/** The format that is written. Every earlier one is read too. */
export const ARCHIVE_FORMAT = 3;

/** File names contain only ids and numbers, so that text written by a user can never become a path. */
export const PATHS = {
  manifest: 'contest.json',
  sums: 'SHA256SUMS',
  rules: (version: number): string => `rules/${version}.js`,
  source: (tournament: number, teamNumber: number, fileName: string): string =>
    `tournaments/${tournament}/entries/${entryName(teamNumber)}${extensionOf(fileName)}`,
  matches: (tournament: number): string => `tournaments/${tournament}/matches.jsonl`,
  replaced: (tournament: number): string => `tournaments/${tournament}/replaced.jsonl`,
};

const tournamentSchema = z
  .object({
    id: z.int(),
    kind: z.string(),
    /** Whether its stage gives points. Format 1 does not say. */
    isFinal: z.boolean().optional(),
    terms: termsSchema.default({ format: 'round-robin' }),
    qualification: qualificationSchema.optional(),
    status: z.enum(TOURNAMENT_STATUSES),
    /** A later tournament of its kind has finished, and counts in its place. */
    replaced: z.boolean(),
    sealed: z.boolean(),
    reason: z.string().nullable(),
    startedAt: z.string(),
    finishedAt: z.string().nullable(),
    gameVersion: z.int(),
    settings: storedSettingsSchema,
    seed: z.int(),
    /** It gives the secret of each deal, in a game that is not plain. */
    secret: z.string().optional(),
    matchesDone: z.int(),
    matchesTotal: z.int(),
    /** How many of its matches had been written. Left out, all had. */
    matchesWritten: z.int().optional(),
    /** The house strategies of a gauntlet. They are entries too, and come after the others. */
    house: z.array(z.object({ id: z.int(), name: z.string() })).default([]),
    entries: z.array(
      z.object({
        id: z.int(),
        teamId: z.int(),
        submissionId: z.int(),
        fileName: z.string(),
        receivedAt: z.string(),
        sha256: z.string(),
      }),
    ),
    /** The intervals of ratings and ranks are estimates, and are left out. */
    standings: z.array(standingsRow.omit({ low: true, high: true, rankRange: true })),
    /** The rejudges that were applied. Open and discarded ones are left out. */
    rejudges: z.array(
      z.object({ id: z.int(), subject: z.string(), createdAt: z.string(), matches: z.int() }),
    ),
  })
  .transform(({ isFinal, ...rest }) => ({ ...rest, isFinal: isFinal ?? rest.kind === 'saturday' }));

export const signatureSchema = z.object({ joute: z.literal('archive'), format: z.int().min(1) });

export const manifestSchema = signatureSchema.extend({
  version: z.string(),
  madeAt: z.string(),
  contest: z.object({
    slug: z.string(),
    name: z.string(),
    game: z.string(),
    settings: storedSettingsSchema,
    stages: z.array(z.object({ key: z.string(), weight: z.number() })).default([]),
  }),
  teams: z.array(
    z.object({
      id: z.int(),
      number: z.int(),
      name: z.string(),
      withdrawnAt: z.string().nullable(),
      /** The reason is left out, since it may name a student. */
      disqualified: z.literal(true).optional(),
      /** Their reasons are left out too. */
      adjustments: z.array(z.object({ points: z.number(), at: z.string() })).optional(),
    }),
  ),
  /** An entry's `teamId` may be one of these. Their sources are not in the archive. */
  references: z.array(z.object({ id: z.int(), name: z.string() })).default([]),
  tournaments: z.array(tournamentSchema),
  /** The published totals. They are there if a team has an adjustment, since the standings no longer give them. */
  totals: z
    .array(
      z.object({
        rank: z.int().nullable(),
        team: z.string(),
        teamId: z.int(),
        disqualified: z.literal(true).optional(),
        points: z.array(z.number().nullable()),
        adjustment: z.number().optional(),
        total: z.number(),
      }),
    )
    .optional(),
});

/** One line of matches.jsonl or of replaced.jsonl. Only the second has `rejudge`. */
export const resultSchema = z.object({
  match: z.int(),
  /** The entries' ids, in seat order. The names in the record may be out of date, since teams can be renamed. */
  entries: z.array(z.int()),
  rejudge: z.int().optional(),
  record: recordSchema,
});

export type Manifest = z.infer<typeof manifestSchema>;
export type ArchivedTournament = z.infer<typeof tournamentSchema>;
export type ArchivedResult = z.infer<typeof resultSchema>;
