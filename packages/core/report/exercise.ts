import { z } from 'zod';
import { InputError } from '../errors.ts';
import type { Game } from '../game/game.ts';
import { FAULTS } from '../match/faults.ts';
import { recordSchema } from '../match/record-schema.ts';
import { makeMatchSettings } from '../match/settings.ts';
import { mistakeSchema } from './mistake.ts';

/** A mistake that a team has kept. It holds its own copy of the position, so it outlives its match. */
export const exerciseSchema = mistakeSchema.omit({ moves: true }).extend({
  record: recordSchema.describe(
    'An unfinished match with no names, whose opening leads to the position. It has the settings, the seed and any secret',
  ),
});

/** What a strategy did in an exercise. */
export const exerciseAnswerSchema = z.object({
  isRight: z
    .boolean()
    .describe('It played a `good` move. Another move may be as good, but was not shown to be'),
  move: z.string().nullable().describe('It is `null` after a fault'),
  fault: z.enum(FAULTS).nullable(),
  detail: z.string().describe("A fault's own message"),
});

export type Exercise = Readonly<z.infer<typeof exerciseSchema>>;
export type ExerciseAnswer = Readonly<z.infer<typeof exerciseAnswerSchema>>;

/** Whether the rules have changed since it was kept. A game may lose a setting with no new version, which counts too. */
export function isOutdated({ record }: Pick<Exercise, 'record'>, game: Game | undefined): boolean {
  if (game?.version !== record.gameVersion) return true;
  try {
    makeMatchSettings(game, record.settings);
    return false;
  } catch (error) {
    if (error instanceof InputError) return true;
    throw error;
  }
}
