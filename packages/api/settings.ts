import { z } from 'zod';
import { settingsSchema } from '#core/match/settings-schema.ts';
import { refusal } from './messages/message.ts';

export const chosenSettings = z
  .strictObject({
    ...settingsSchema.shape,
    // The game judges these, and says what is wrong with them.
    rules: z.record(z.string(), z.unknown()),
    pointsByRank: settingsSchema.shape.pointsByRank.refine(
      (points) => (points ?? []).every((each, rank, all) => rank === 0 || each <= all[rank - 1]),
      refusal('invalid-request.points'),
    ),
    languages: settingsSchema.shape.languages.refine(
      (ids) => ids.includes('typescript') || !ids.includes('webassembly'),
      refusal('invalid-request.webassembly'),
    ),
  })
  .partial();

/** The settings that a stage may have of its own. */
export const stageSettings = chosenSettings.omit({
  practice: true,
  ladder: true,
  search: true,
  coach: true,
  uploadMb: true,
  languages: true,
  rankBy: true,
});

export type ChosenSettings = z.infer<typeof chosenSettings>;
export type StageSettings = z.infer<typeof stageSettings>;
