import { z } from 'zod';
import { type MatchRecord, RECORD_FORMAT } from './record.ts';

const seat = z.literal([0, 1]);

export const playedSettingsSchema = z.object({
  moveMs: z.number(),
  maxTurns: z.int(),
  rules: z.record(z.string(), z.union([z.number(), z.boolean(), z.string()])),
});

/** For a record that comes from a file. */
export const recordSchema = z.object({
  format: z.literal(RECORD_FORMAT, `this version of Joute reads format ${RECORD_FORMAT}`),
  game: z.string(),
  gameVersion: z.int(),
  settings: playedSettingsSchema,
  players: z.tuple([z.string(), z.string()]).readonly(),
  seed: z.number(),
  moves: z.array(z.string()).readonly(),
  opening: z.int().min(0).optional(),
  passes: z.array(z.string()).readonly().optional(),
  winner: seat.nullable(),
  reason: z.string(),
  detail: z.string(),
  refusedMove: z.string().optional(),
  receipt: z
    .object({
      budgetMs: z.number(),
      cpuMs: z.number(),
      elapsedMs: z.number(),
      peakMemoryMb: z.number(),
      worker: z.string(),
    })
    .optional(),
  seats: z.array(seat).readonly(),
  cpuMs: z.array(z.number()).readonly(),
  logs: z.array(z.string()).readonly(),
}) satisfies z.ZodType<MatchRecord>;
