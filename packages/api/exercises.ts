import { z } from 'zod';
import { recordSchema } from '#core/match/record-schema.ts';
import { exerciseAnswerSchema, exerciseSchema } from '#core/report/exercise.ts';
import { FOR_ANYONE, id, type Routes } from './common.ts';
import { earlierMatch } from './matches.ts';

const exerciseView = exerciseSchema.extend({
  id,
  isOutdated: z.boolean().describe('The rules have changed since it was kept, so it is not asked'),
});

const answeredExercise = exerciseView.omit({ record: true }).extend({
  rules: recordSchema.shape.settings.shape.rules.describe("The game's settings in that position"),
  answer: exerciseAnswerSchema.nullable().describe('It is `null` until the strategy has been asked'),
});

const answersView = z.object({
  status: z
    .enum(['working', 'ready', 'stuck'])
    .describe('While it is `working`, more answers will come. If it is `stuck`, the platform has given up'),
  exercises: z.array(answeredExercise),
});

export type ExerciseView = z.infer<typeof exerciseView>;
export type AnsweredExercise = z.infer<typeof answeredExercise>;
export type AnswersView = z.infer<typeof answersView>;

const forTeam = { who: 'team', hidden: 'refused', sealed: 'open' } as const;

export const exerciseRoutes = {
  'POST /submissions/:id/exercises': {
    summary: "Keeps a mistake of this upload's report as an exercise. A position is kept only once",
    ...forTeam,
    sealed: 'trimmed',
    body: z.strictObject({ from: earlierMatch.describe("The mistake's `replay.from`") }),
    limit: 'requests',
    answer: exerciseView,
  },
  'GET /contests/:slug/exercises': {
    summary: "The team's exercises, oldest first",
    ...forTeam,
    answer: z.object({ exercises: z.array(exerciseView) }),
  },
  'DELETE /exercises/:id': {
    summary: "Removes one of the team's exercises",
    ...forTeam,
    hidden: 'open',
    answer: z.object({ id }),
  },
  'GET /submissions/:id/exercises': {
    summary: "What an upload plays in each of its team's exercises, for that team and organizers",
    ...FOR_ANYONE.afterOpening,
    answer: answersView,
  },
  'GET /friendlies/:key/exercises': {
    summary: "What a try's draft played in the exercises that it was asked, for its team and organizers",
    ...FOR_ANYONE.afterOpening,
    answer: answersView,
  },
} as const satisfies Routes;
