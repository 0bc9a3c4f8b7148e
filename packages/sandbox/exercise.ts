import type { LoadedGame } from '#core/game/loaded-game.ts';
import { replayRecord } from '#core/match/replay.ts';
import type { MatchPlan } from '#core/match/scoresheet.ts';
import { type MatchSettings, makeMatchSettings } from '#core/match/settings.ts';
import type { Exercise, ExerciseAnswer } from '#core/report/exercise.ts';
import type { Strategy } from './compile.ts';
import { consult } from './consult.ts';
import { judgeMove } from './exercise-answer.ts';
import type { Sandbox } from './sandbox.ts';

/** Asks a strategy for its move in an exercise. It rejects only for a fault of the platform, or when `beforeDecision` throws. */
export async function askExercise(
  sandbox: Sandbox,
  game: LoadedGame,
  strategy: Strategy,
  { record, seat, good }: Pick<Exercise, 'record' | 'seat' | 'good'>,
  {
    moveMs,
    languageMoveMs,
    beforeDecision,
  }: Pick<MatchSettings, 'moveMs' | 'languageMoveMs'> & Pick<MatchPlan, 'beforeDecision'>,
): Promise<ExerciseAnswer> {
  const settings = makeMatchSettings(game.game, { ...record.settings, moveMs, languageMoveMs });
  await beforeDecision?.();
  const options = { recalls: true, settings, beforeDecision };
  const { decision } = await consult(sandbox, game, { name: '', strategy }, record, seat, options);
  if ('fault' in decision)
    return { isRight: false, move: null, fault: decision.fault, detail: decision.detail };
  return judgeMove(replayRecord(game.game, record), { seat, good }, decision.move);
}
