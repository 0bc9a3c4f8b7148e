// It needs no sandbox, so that a team's own tests judge a move as the site does.
import { isDeepStrictEqual } from 'node:util';
import { advance, explainRefusal, legalMovesOf } from '#core/game/progress.ts';
import type { Replay } from '#core/match/replay.ts';
import type { Exercise, ExerciseAnswer } from '#core/report/exercise.ts';

/** `replay` is that of the exercise's record. */
export function judgeMove(
  { rules, last }: Replay,
  { seat, good }: Pick<Exercise, 'seat' | 'good'>,
  move: string,
): ExerciseAnswer {
  const next = advance(rules, last, move, seat);
  if (typeof next === 'string')
    return { isRight: false, move: null, fault: 'illegal-move', detail: explainRefusal(move, next) };

  // A game may take a move under a name that it does not list, as Wall-e takes a wall from either side.
  const isListed = legalMovesOf(rules, last, seat).includes(move);
  const leadsToSame = (other: string): boolean => {
    const after = advance(rules, last, other, seat);
    return typeof after !== 'string' && isDeepStrictEqual(after.position, next.position);
  };
  return {
    isRight: good.includes(move) || (!isListed && good.some(leadsToSame)),
    move,
    fault: null,
    detail: '',
  };
}
