// Checks that a game follows the contract of `Game`, by playing random matches with fixed seeds.
import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '#core/errors.ts';
import type { Area, Game, Random, RuleSettings, Rules, Seat } from '#core/game/game.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import {
  advance,
  isPlain,
  legalMovesOf,
  movesOf,
  outcomeOf,
  PASS,
  type Progress,
  resumer,
  seatsOut,
  seatToMove,
  sightOf,
} from '#core/game/progress.ts';
import { isFault, type MatchRecord } from '#core/match/record.ts';
import { findRecordProblem, replayRecord } from '#core/match/replay.ts';
import { Scoresheet } from '#core/match/scoresheet.ts';
import { chanceOf, secretOfDeal } from '#core/match/secret.ts';
import { everySeat, makeMatchSettings, seatsOf } from '#core/match/settings.ts';
import { seededRandom } from '#core/random.ts';

const MATCHES = 12;
/** In a long match, only the first this many positions are all inspected, and then one in ten. */
const INSPECTED = 400;
/** In each position, this many legal moves are tried, and this many illegal ones. */
const SAMPLE = 12;
const JUNK = ['', ' ', PASS, 'nonsense', '-1', '__proto__', 'constructor', 'length', 'é\0', '9'.repeat(200)];

export function ensure(isTrue: unknown, problem: string): asserts isTrue {
  if (!isTrue) throw new Error(problem);
}

/** Throws at the first check that fails, with the moves that led to it. */
export function checkRules(loaded: LoadedGame): void {
  const { game } = loaded;
  const { min, max, default: usual } = seatsOf(game);
  const seen = new Set(JUNK);
  let hidesSomething = false;

  for (let seed = 0; seed < MATCHES; seed++) {
    // The last match is limited to one turn, so that every game is also tested at its turn cap.
    const settings = makeMatchSettings(game, {
      seats: [usual, min, max][seed % 3],
      maxTurns: seed === MATCHES - 1 ? 1 : undefined,
    });
    const names = everySeat(settings).map(() => 'random');
    const sheet = new Scoresheet(game, names, { settings, seed, secret: secretOfDeal(seed, 0) });
    const { rules } = sheet;
    const random = seededRandom(seed, 0);
    const sample = (moves: string[]): string[] =>
      moves.length <= SAMPLE
        ? moves
        : Array.from({ length: SAMPLE }, () => moves[Math.floor(random() * moves.length)]);
    const inspect = (progress: Progress): void => {
      checkPosition(game, rules, progress, seen, sample);
      checkPicture(loaded, rules, progress, settings.rules);
      for (const seat of rules.secrets ? names.keys() : []) {
        const view = checkView(game, rules, progress, seat, random);
        checkPicture(loaded, rules, progress, settings.rules, view, seat);
        hidesSomething ||= !isDeepStrictEqual(view, progress.position);
      }
    };

    // Every other match of a game that is not plain has a fault in it.
    const faultAt = !isPlain(game, rules) && seed % 2 === 1 ? seed : -1;
    let isRefused = false;
    try {
      for (let decision = 0; sheet.toMove !== null; decision++) {
        if (decision < INSPECTED || decision % 10 === 0) inspect(sheet.progress);
        const moves = legalMovesOf(rules, sheet.progress);
        const move = moves[Math.floor(random() * moves.length)];
        isRefused ||= typeof advance(rules, sheet.progress, move) === 'string';
        sheet.enter({
          ...(decision === faultAt ? { fault: 'crash', detail: '' } : { move }),
          cpuMs: 0,
          log: '',
        });
        ensure(!isRefused, `the listed move ${move} is refused`);
      }
      inspect(sheet.progress);
      const record: MatchRecord = JSON.parse(JSON.stringify(sheet.toRecord()));
      const problem = findRecordProblem(record, replayRecord(game, record));
      ensure(problem === null, `a record does not replay to its verdict: ${problem}`);
      ensure(!rules.secrets || seed < MATCHES - 1 || hidesSomething, 'secrets.view() never hides anything');
    } catch (error) {
      throw new Error(`After the moves [${movesOf(sheet.progress).join(' ')}]: ${messageOf(error)}`, {
        cause: error,
      });
    }
  }
}

/** A seat must be unable to tell the position from any other that has the same view. Gives that view. */
function checkView(game: Game, rules: Rules, progress: Progress, seat: Seat, random: Random): object {
  const { position } = progress;
  const { view: viewOf, sample } = rules.secrets as NonNullable<Rules['secrets']>;
  const before = JSON.stringify(position);
  const view = viewOf(position, seat);
  ensure(
    isDeepStrictEqual(JSON.parse(JSON.stringify(view)), view),
    'the view is not plain JSON data. Blank a secret out with null',
  );
  ensure(JSON.stringify(position) === before, 'view() changed the position');
  const isToMove = (each: object): boolean =>
    rules.outcome(each) === null && [rules.toMove(each)].flat().includes(seat);
  if (outcomeOf(rules, progress) !== null || !isToMove(position)) return view;

  rules.board(view, seat);
  const moves = rules.legalMoves(position, seat);
  ensure(
    isDeepStrictEqual(rules.legalMoves(view, seat), moves),
    `legalMoves() gives player ${seat} other moves for its view than for the position, so they depend on a secret`,
  );
  for (let guess = 0; guess < 3; guess++) {
    const twin = sample(view, seat, random);
    ensure(
      JSON.stringify(viewOf(twin, seat)) === JSON.stringify(view),
      `sample() made a position that looks different to player ${seat}: its view is ${JSON.stringify(viewOf(twin, seat))}, and not ${JSON.stringify(view)}`,
    );
    ensure(
      isToMove(twin) && isDeepStrictEqual(rules.legalMoves(twin, seat), moves),
      `two positions look the same to player ${seat}, but give it different moves`,
    );
    const resume = resumer(game, rules, chanceOf(secretOfDeal(0, 0)));
    const guessed = resume({ ...sightOf(rules, progress, seat), position: twin });
    ensure(
      typeof advance(rules, guessed, moves[0], seat) !== 'string',
      `sample() made a position that refuses the move ${moves[0]}`,
    );
  }
  return view;
}

function checkPosition(
  game: Game,
  rules: Rules,
  progress: Progress,
  seen: Set<string>,
  sample: (moves: string[]) => string[],
): void {
  const { position } = progress;
  const before = JSON.stringify(position);
  ensure(
    isDeepStrictEqual(JSON.parse(before), position),
    'the position is not plain JSON data (no Map, Set, class or undefined)',
  );

  const { turns } = progress;
  const isPlainGame = isPlain(game, rules);
  const isSeat = (seat: unknown): boolean => typeof seat === 'number' && seat in turns;
  const seats = isPlainGame ? '0 or 1' : `a seat from 0 to ${turns.length - 1}`;
  for (const name of ['scores', 'ranks'] as const) {
    const figures = rules[name]?.(position);
    ensure(
      !figures ||
        (figures.length === turns.length &&
          !figures.some((each) => typeof each !== 'number' || Number.isNaN(each))),
      `${name}() must give a number for each seat`,
    );
  }
  const ending = rules.outcome(position);
  if (ending !== null) {
    const mayLackWinner = ending?.winner === undefined && (rules.scores || rules.ranks);
    ensure(
      ending?.reason && (mayLackWinner || ending.winner === null || isSeat(ending.winner)),
      'outcome() must give null, or a winner and a reason',
    );
    ensure(!isFault(ending.reason), `the ending "${ending.reason}" is the name of a fault`);
    ensure(
      !('scores' in ending || 'ranks' in ending) || !isPlainGame,
      'outcome() gives scores or ranks, which are ignored there. Add scores() or ranks() to the rules',
    );
  }
  const movers = [rules.toMove(position)].flat();
  if (isPlainGame)
    ensure(typeof rules.toMove(position) === 'number', 'toMove() gives a list, so the rules need playAll()');
  if (isPlainGame || outcomeOf(rules, progress) === null)
    ensure(
      movers.length > 0 && movers.every(isSeat),
      `toMove() must give ${seats}. A game for more or fewer than two must give its \`seats\``,
    );
  if (outcomeOf(rules, progress) !== null) return;
  ensure(
    movers.every((seat, at) => at === 0 || seat > movers[at - 1]),
    'toMove() must list each seat once, in order',
  );
  ensure(
    !movers.some((seat) => seatsOut(progress).includes(seat)),
    'toMove() gives a seat that forfeit() has put out',
  );

  const moves = legalMovesOf(rules, progress);
  ensure(moves.length > 0, 'legalMoves() is empty, but outcome() says that the match goes on');
  ensure(new Set(moves).size === moves.length, 'legalMoves() lists a move twice');
  ensure(
    moves.every((move) => typeof move === 'string' && move.length <= 200 && move !== PASS),
    `a move is a string of up to 200 characters, and is not "${PASS}"`,
  );
  const again = legalMovesOf(rules, progress);
  ensure(
    again !== moves && isDeepStrictEqual(again, moves),
    'legalMoves() must give a new array each time, in the same order',
  );

  const play = (move: string, from = position): object | string => {
    const next = advance(rules, { ...progress, position: from }, move);
    return typeof next === 'string' ? next : next.position;
  };
  for (const move of sample(moves)) {
    const next = play(move);
    ensure(typeof next === 'object' && next !== null, `the listed move ${move} is refused: ${next}`);
    ensure(JSON.stringify(position) === before, `play() changed the position that it was given, on ${move}`);
    ensure(
      isDeepStrictEqual(next, play(move, JSON.parse(before))),
      `play() gives two different results for ${move}. Its only chance must be its argument \`random\``,
    );
  }
  const listed = new Set(moves);
  const advantages = [0, 1].map((seat) => rules.advantage?.(position, seat) ?? 0);
  ensure(
    Math.abs(advantages[0] + advantages[1]) < 1e-9,
    "advantage() must give a finite number, and the other seat's must be its opposite",
  );
  const promising = rules.promisingMoves?.(position) ?? [];
  ensure(
    promising.every(
      (move) => typeof move === 'string' && (listed.has(move) || typeof play(move) === 'string'),
    ),
    'promisingMoves() must give moves as legalMoves() spells them',
  );
  for (const move of sample(
    [...seen, `${moves[0]} `, moves[0].slice(1)].filter((each) => !listed.has(each)),
  )) {
    const next = play(move);
    const isOtherSpelling = (): boolean => moves.some((each) => isDeepStrictEqual(play(each), next));
    ensure(
      typeof next === 'string' ? next !== '' : isOtherSpelling(),
      `the unlisted move ${JSON.stringify(move)} is not refused with a reason`,
    );
  }
  rules.board(position, seatToMove(rules, progress));
  rules.pass?.(position);
  ensure(JSON.stringify(position) === before, 'a refused move, pass() or board() changed the position');

  for (const move of moves) seen.add(move);
}

function checkPicture(
  { artist }: LoadedGame,
  rules: Rules,
  progress: Progress,
  settings: RuleSettings,
  position = progress.position,
  viewer?: Seat,
): void {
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
  for (const [name, measure] of Object.entries(artist.measures ?? {})) {
    for (const seat of viewer === undefined ? progress.turns.keys() : [viewer]) {
      const figure = measure.read(position, settings, seat);
      if (figure === null) continue;
      ensure(Number.isFinite(figure), `the measure ${name} must read a number or null, and read ${figure}`);
      const advice = measure.advise(figure);
      ensure(typeof advice === 'string' && advice.trim() !== '', `the measure ${name} gives no advice`);
    }
  }

  if (outcomeOf(rules, progress) !== null) return;
  const seat = seatToMove(rules, progress);
  if (seat !== (viewer ?? seat)) return;
  for (const move of legalMovesOf(rules, progress))
    ensure(
      artist.locate(move, position, settings, seat).every(fits),
      `locate() puts the move "${move}" outside the picture. Give [] for a move that has no place`,
    );
  // A replay also calls `locate` with a move that was refused, so it must not throw on one.
  for (const junk of JUNK) {
    try {
      artist.locate(junk, position, settings, seat);
    } catch (error) {
      ensure(
        false,
        `locate() must give [] for a refused move, and it threw on "${junk}": ${messageOf(error)}`,
      );
    }
  }
}
