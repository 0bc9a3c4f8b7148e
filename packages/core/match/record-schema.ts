import { z } from 'zod';
import { FAULTS } from './faults.ts';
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

/** The evidence for a `timeout` or `memory` verdict. */
const receiptSchema = z.object({
  budgetMs: z.number(),
  cpuMs: z.number(),
  elapsedMs: z.number(),
  peakMemoryMb: z.number(),
  /** The machine and process that judged, such as `lab-12:4711`. */
  worker: z.string(),
});

const evidence = {
  detail: z.string(),
  /** The reply that the rules refused, after an `illegal-move`. */
  refusedMove: z.string().optional(),
  receipt: receiptSchema.optional(),
};

/** The fault that put a seat out. */
const faultSchema = z.object({
  seat: seatSchema,
  /** Its index in the record's `seats`, `cpuMs` and `logs`. It is negative in the opening, whose last play is -1. */
  decision: z.int(),
  reason: z.enum(FAULTS),
  ...evidence,
});

export const resultFields = {
  winner: seatSchema.nullable(),
  reason: z.string(),
  ranks: z.array(z.int().min(1)).readonly().optional(),
  scores: z.array(z.number()).readonly().optional(),
};

/** A played match, with all that is needed to replay it. docs/reference/files.md describes each field. */
export const recordSchema = z.object({
  /** 1 for a plain game, and 2 for any other. */
  format: z.literal([1, 2], 'this version of Joute reads formats 1 and 2'),
  game: z.string(),
  gameVersion: z.int(),
  /** Format 1 has no `seats`. `settingsOfRecord` gives them whole. */
  settings: playedSettingsSchema,
  players: z.array(z.string()).readonly(),
  /** Each seat's time for a decision, if some seat's is not `settings.moveMs`. */
  budgets: z.array(z.number()).readonly().optional(),
  seed: z.number(),
  /** In format 2, it gives the match's chance. Nobody is shown it until the match is over. */
  secret: z.string().regex(SECRET).optional(),
  moves: z.array(z.string()).readonly(),
  /** How many of the first moves were a given opening, and not decisions. */
  opening: z.int().min(0).optional(),
  /** Why each `pass` among the moves was forced. Present only if illegal replies skipped the turn. */
  passes: z.array(z.string()).readonly().optional(),
  ...resultFields,
  // These describe the fault that ended the match, if one did.
  ...evidence,
  /** A finished record in format 2 has `ranks` and `faults`, and `scores` if its game has them. */
  faults: z.array(faultSchema).readonly().optional(),
  /** `seats`, `cpuMs` and `logs` have one item for each decision, including those that were faults. */
  seats: z.array(seatSchema).readonly(),
  cpuMs: z.array(z.number()).readonly(),
  logs: z.array(z.string()).readonly(),
});

export type Receipt = Readonly<z.infer<typeof receiptSchema>>;
export type SeatFault = Readonly<z.infer<typeof faultSchema>>;
export type MatchRecord = Readonly<z.infer<typeof recordSchema>>;
