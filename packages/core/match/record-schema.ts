import { z } from 'zod';
import { FAULTS, type MatchRecord } from './record.ts';
import { SECRET } from './secret.ts';
import { RANGES } from './settings.ts';

export const seatSchema = z
  .int()
  .min(0)
  .max(RANGES.seats.max - 1);

const playedSettingsSchema = z.object({
  moveMs: z.number(),
  maxTurns: z.int(),
  rules: z.record(z.string(), z.union([z.number(), z.boolean(), z.string()])),
  seats: z.int().min(RANGES.seats.min).max(RANGES.seats.max).optional(),
});

const evidence = {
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
};

export const resultFields = {
  winner: seatSchema.nullable(),
  reason: z.string(),
  ranks: z.array(z.int().min(1)).readonly().optional(),
  scores: z.array(z.number()).readonly().optional(),
};

/** For a record that comes from a file. */
export const recordSchema = z.object({
  format: z.literal([1, 2], 'this version of Joute reads formats 1 and 2'),
  game: z.string(),
  gameVersion: z.int(),
  settings: playedSettingsSchema,
  players: z.array(z.string()).readonly(),
  budgets: z.array(z.number()).readonly().optional(),
  seed: z.number(),
  secret: z.string().regex(SECRET).optional(),
  moves: z.array(z.string()).readonly(),
  opening: z.int().min(0).optional(),
  passes: z.array(z.string()).readonly().optional(),
  ...resultFields,
  ...evidence,
  faults: z
    .array(z.object({ seat: seatSchema, decision: z.int(), reason: z.enum(FAULTS), ...evidence }))
    .readonly()
    .optional(),
  seats: z.array(seatSchema).readonly(),
  cpuMs: z.array(z.number()).readonly(),
  logs: z.array(z.string()).readonly(),
}) satisfies z.ZodType<MatchRecord>;
