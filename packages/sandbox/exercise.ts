import type { LoadedGame } from '#core/game/loaded-game.ts';
import { advance, explainRefusal } from '#core/game/progress.ts';
import { settingsOfRecord } from '#core/match/record.ts';
import { type MatchPlan, Scoresheet } from '#core/match/scoresheet.ts';
import type { MatchSettings } from '#core/match/settings.ts';
import type { Exercise, ExerciseAnswer } from '#core/report/exercise.ts';
import type { Strategy } from './compile.ts';
import { consult } from './consult.ts';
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
  const settings = { ...settingsOfRecord(record), moveMs, languageMoveMs };
  await beforeDecision?.();
  const options = { recalls: true, settings, beforeDecision };
  const { decision } = await consult(sandbox, game, { name: '', strategy }, record, seat, options);
  if ('fault' in decision)
    return { isRight: false, move: null, fault: decision.fault, detail: decision.detail };

  const { rules, progress } = Scoresheet.resume(game.game, record);
  const next = advance(rules, progress, decision.move, seat);
  if (typeof next === 'string')
    return { isRight: false, move: null, fault: 'illegal-move', detail: explainRefusal(decision.move, next) };
  return { isRight: good.includes(decision.move), move: decision.move, fault: null, detail: '' };
}
