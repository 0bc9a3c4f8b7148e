// The coach, as a strategy. Each of its decisions does a little more of the work, so that its caller can pause in between.
import type { Game } from '#core/game/game.ts';
import { isPlain } from '#core/game/progress.ts';
import type { State } from '#core/game/strategy.ts';
import { rulesOf } from '#core/match/settings.ts';
import { LAST, type Lesson, MORE } from '../lesson.ts';
import { Budget } from './budget.ts';
import { judgePlain } from './plain.ts';
import { judgeBySampling } from './sampled.ts';

interface Board {
  readonly game: Game;
  readonly lesson: Lesson;
}

const PAUSE_AFTER_MS = 200;
/** A move has at most 200 characters. */
const PIECE = 199;

function* answer({ game, lesson }: Board): Generator<string, string> {
  const rules = rulesOf(game, lesson.settings);
  const judge = isPlain(game, rules) ? judgePlain : judgeBySampling;
  const work = judge(game, rules, lesson.choices, new Budget());
  let step = work.next();
  for (let resumedAt = Date.now(); !step.done; step = work.next()) {
    if (Date.now() - resumedAt < PAUSE_AFTER_MS) continue;
    yield MORE;
    resumedAt = Date.now();
  }
  let text = JSON.stringify(step.value);
  for (; text.length > PIECE; text = text.slice(PIECE)) yield MORE + text.slice(0, PIECE);
  return LAST + text;
}

let moves: Generator<string, string> | undefined;

export function decidePlay(state: State<Board>): string {
  moves ??= answer(state.board);
  return moves.next().value;
}
