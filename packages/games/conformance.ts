// Checks that a game follows the contract of `Game`, by playing random matches with fixed seeds.
import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '#core/errors.ts';
import type { Area, RuleSettings, Rules } from '#core/game/game.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { legalMovesOf, movesOf, outcomeOf, PASS, type Progress } from '#core/game/progress.ts';
import { FAULTS, type MatchRecord } from '#core/match/record.ts';
import { type Player, referee } from '#core/match/referee.ts';
import { findRecordProblem, replayRecord } from '#core/match/replay.ts';
import { makeMatchSettings } from '#core/match/settings.ts';
import { seededRandom } from '#core/random.ts';

const MATCHES = 12;
/** In each position, this many legal moves are tried, and this many illegal ones. */
const SAMPLE = 12;
const JUNK = ['', ' ', PASS, 'nonsense', '-1', '__proto__', 'constructor', 'length', 'é\0', '9'.repeat(200)];

export function ensure(isTrue: unknown, problem: string): asserts isTrue {
  if (!isTrue) throw new Error(problem);
}

/** Throws at the first check that fails, with the moves that led to it. */
export async function checkRules(loaded: LoadedGame): Promise<void> {
  const { game } = loaded;
  const standard = makeMatchSettings(game);
  const seen = new Set(JUNK);

  for (let seed = 0; seed < MATCHES; seed++) {
    // The last match is limited to one turn, so that every game is also tested at its turn cap.
    const settings = seed === MATCHES - 1 ? { ...standard, maxTurns: 1 } : standard;
    const rules = game.rules(settings.rules);
    const random = seededRandom(seed, 0);
    const sample = (moves: string[]): string[] =>
      moves.length <= SAMPLE
        ? moves
        : Array.from({ length: SAMPLE }, () => moves[Math.floor(random() * moves.length)]);
    const inspect = (progress: Progress): string[] => {
      try {
        checkPicture(loaded, rules, progress, settings.rules);
        return checkPosition(rules, progress, seen, sample);
      } catch (error) {
        throw new Error(`After the moves [${movesOf(progress).join(' ')}]: ${messageOf(error)}`, {
          cause: error,
        });
      }
    };
    const player: Player = {
      name: 'random',
      async decide(progress) {
        const moves = inspect(progress);
        return { move: moves[Math.floor(random() * moves.length)], cpuMs: 0, log: '' };
      },
    };

    const record: MatchRecord = JSON.parse(
      JSON.stringify(await referee(game, [player, player], { settings, seed })),
    );
    ensure(record.detail === '', `a listed move was refused: ${record.detail}`);
    ensure(record.moves.length <= settings.maxTurns, 'a match ran past its cap');
    const replay = replayRecord(game, record);
    inspect(replay.steps[record.moves.length]);
    const problem = findRecordProblem(record, replay);
    ensure(problem === null, `a record does not replay to its verdict: ${problem}`);
  }
}

function checkPosition(
  rules: Rules,
  progress: Progress,
  seen: Set<string>,
  sample: (moves: string[]) => string[],
): string[] {
  const { position } = progress;
  const before = JSON.stringify(position);
  ensure(
    isDeepStrictEqual(JSON.parse(before), position),
    'the position is not plain JSON data (no Map, Set, class or undefined)',
  );

  const outcome = outcomeOf(rules, progress);
  const moves = legalMovesOf(rules, progress);
  ensure([0, 1].includes(rules.toMove(position)), 'toMove() must give 0 or 1');
  if (outcome !== null) {
    ensure(
      [0, 1, null].includes(outcome?.winner) && outcome.reason,
      'outcome() must give null, or a winner and a reason',
    );
    ensure(
      !(FAULTS as readonly string[]).includes(outcome.reason),
      `the ending "${outcome.reason}" is the name of a fault`,
    );
    return moves;
  }

  ensure(moves.length > 0, 'legalMoves() is empty, but outcome() says that the match goes on');
  ensure(new Set(moves).size === moves.length, 'legalMoves() lists a move twice');
  ensure(
    moves.every((move) => typeof move === 'string' && move.length <= 200 && move !== PASS),
    `a move is a string of up to 200 characters, and is not "${PASS}"`,
  );
  const again = rules.legalMoves(position);
  ensure(
    again !== moves && isDeepStrictEqual(again, moves),
    'legalMoves() must give a new array each time, in the same order',
  );

  for (const move of sample(moves)) {
    const next = rules.play(position, move);
    ensure(typeof next === 'object' && next !== null, `the listed move ${move} is refused: ${next}`);
    ensure(JSON.stringify(position) === before, `play() changed the position that it was given, on ${move}`);
    ensure(
      isDeepStrictEqual(next, rules.play(JSON.parse(before), move)),
      `play() gives two different results for ${move}`,
    );
  }
  const listed = new Set(moves);
  for (const move of sample(
    [...seen, `${moves[0]} `, moves[0].slice(1)].filter((each) => !listed.has(each)),
  )) {
    const next = rules.play(position, move);
    const isOtherSpelling = (): boolean =>
      moves.some((each) => isDeepStrictEqual(rules.play(position, each), next));
    ensure(
      typeof next === 'string' ? next !== '' : isOtherSpelling(),
      `the unlisted move ${JSON.stringify(move)} is not refused with a reason`,
    );
  }
  rules.board(position);
  rules.pass?.(position);
  ensure(JSON.stringify(position) === before, 'a refused move, pass() or board() changed the position');

  for (const move of moves) seen.add(move);
  return moves;
}

function checkPicture(
  { artist }: LoadedGame,
  rules: Rules,
  progress: Progress,
  settings: RuleSettings,
): void {
  const { position } = progress;
  const { width, height, shapes } = artist.picture(position, settings);
  const fits = (area: Area): boolean =>
    area.x >= 0 &&
    area.y >= 0 &&
    area.x + area.width <= width + 0.01 &&
    area.y + area.height <= height + 0.01;
  ensure(
    artist.text(position, settings).trim() !== '' && shapes.length > 0,
    'the picture or its text is empty',
  );
  ensure(shapes.every(fits), 'a shape lies outside the picture');
  const ids = shapes.flatMap(({ id }) => id ?? []);
  ensure(new Set(ids).size === ids.length, 'two shapes have the same id');

  for (const move of legalMovesOf(rules, progress)) {
    const areas = artist.locate(move, position, settings);
    ensure(areas.length > 0 && areas.every(fits), `locate() does not find ${move} in the picture`);
  }
  // A replay also calls `locate` with a move that was refused, so it must not throw on one.
  for (const junk of JUNK) artist.locate(junk, position, settings);
}
