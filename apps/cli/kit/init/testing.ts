// `joute/testing`. It is bundled, and `joute init` writes it into a team's folder after that folder's game.
import type { Game } from '#core/game/game.ts';
import { outcomeOf, type Sight, seatToMove, sightOf } from '#core/game/progress.ts';
import { StrategyState, viewpointOf } from '#core/game/strategy-state.ts';
import { LIMITS } from '#core/limits.ts';
import { movesBefore, parseMoves } from '#core/match/moves.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { earlierSights, replayMoves, replayRecord } from '#core/match/replay.ts';
import { secretOfDeal, seedOfSeat } from '#core/match/secret.ts';
import { type ChosenSettings, makeMatchSettings } from '#core/match/settings.ts';
import { seededRandom } from '#core/random.ts';
import type { Exercise, ExerciseAnswer } from '#core/report/exercise.ts';
import { Stopwatch } from '#sandbox/child/stopwatch.ts';
import { judgeMove } from '#sandbox/exercise-answer.ts';
import { answerFor, firstFunction } from '#sandbox/isolate/answer.ts';
import { ANSWER } from '#sandbox/protocol.ts';

declare const JOUTE_GAME: Game;

interface Options extends ChosenSettings {
  readonly seat?: number;
  readonly seed?: number;
  readonly secret?: string;
}

export function stateAfter(given: string | readonly string[] = [], options: Options = {}): StrategyState {
  const settings = makeMatchSettings(JOUTE_GAME, options);
  const { secret = secretOfDeal(options.seed ?? 0, 0) } = options;
  const moves = typeof given === 'string' ? parseMoves(given) : given;
  const { rules, last } = replayMoves(JOUTE_GAME, { settings, secret, moves });
  const { seat = seatToMove(rules, last) } = options;
  if (last.turns[seat] === undefined) throw new RangeError(`This match has no seat ${seat}`);

  let deadline: number | undefined;
  const viewpoint = viewpointOf(JOUTE_GAME, settings, seat, () => {
    deadline ??= performance.now() + settings.moveMs;
    return Math.max(0, deadline - performance.now());
  });
  if (outcomeOf(rules, last) !== null) return new StrategyState(viewpoint, last);
  if (viewpoint.hasSecrets && seatToMove(rules, last, seat) !== seat)
    throw new RangeError(
      `This game has secrets, so only a seat that is to move has a state, and seat ${seat} is not`,
    );
  return StrategyState.of(viewpoint, sightOf(rules, last, seat));
}

export function stateAt(
  record: MatchRecord,
  turn?: number,
  options: Pick<Options, 'seat' | 'moveMs'> = {},
): StrategyState {
  if (record.game !== JOUTE_GAME.id)
    throw new RangeError(`That is a match of ${record.game}, not of ${JOUTE_GAME.id}`);
  return stateAfter(movesBefore(JOUTE_GAME, record, turn), {
    ...record.settings,
    secret: record.secret,
    ...options,
  });
}

/**
 * Asks a strategy an exercise as `consult` does in the sandbox: with the same chance, and after its earlier turns.
 * It must be the first to load that strategy. It throws where the strategy makes a fault.
 */
export async function answerExercise(
  exercise: Pick<Exercise, 'record' | 'seat' | 'good'> & { readonly moveMs: number },
  load: () => Promise<Record<string, unknown>>,
): Promise<ExerciseAnswer> {
  const { record, seat, moveMs } = exercise;
  const settings = makeMatchSettings(JOUTE_GAME, { ...record.settings, moveMs });
  const replay = replayRecord(JOUTE_GAME, record);
  Math.random = seededRandom(seedOfSeat(JOUTE_GAME, { ...record, settings }, seat), seat);
  const decidePlay = firstFunction(await load(), ['decidePlay', 'default']);
  if (decidePlay === null) throw new Error('A test needs "export" before "function decidePlay"');
  // It counts CPU time, so that a search sees as far while other tests run beside it.
  const stopwatch = new Stopwatch();
  const decide = (sight: Sight): string => {
    const deadline = stopwatch.start() + moveMs;
    const viewpoint = viewpointOf(JOUTE_GAME, settings, seat, () => Math.max(0, deadline - stopwatch.read()));
    return answerFor(decidePlay(StrategyState.of(viewpoint, sight)));
  };

  // What it prints on its earlier turns would bury what it prints in the exercise.
  const { write } = process.stdout;
  process.stdout.write = () => true;
  stopwatch.start();
  try {
    for (const sight of earlierSights(replay, seat))
      if (stopwatch.read() >= LIMITS.recallMs || decide(sight)[0] !== ANSWER.move) break;
  } catch {
    // A fault on an earlier turn is no wrong answer. The site then loads the strategy again, which a test cannot.
  }
  process.stdout.write = write;

  const reply = decide(sightOf(replay.rules, replay.last, seat));
  if (reply[0] !== ANSWER.move) throw new Error(reply.slice(1));
  const answer = judgeMove(replay, exercise, reply.slice(1));
  if (answer.fault !== null) throw new Error(answer.detail);
  return answer;
}
