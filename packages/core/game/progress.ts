// How a match goes from one position to the next. The referee and the strategies' `state` both use this.
import type { Ending, Game, Outcome, Random, Refusal, Rules, Seat } from './game.ts';

/** The moves so far, newest first. It is a linked list, so the states of a search share it without copying. */
export interface Trail {
  readonly move: string;
  readonly before: Trail | null;
}

export interface Timeline {
  readonly turnsLeft: number;
  /** How many turns each seat has had. */
  readonly turns: readonly number[];
  readonly trail: Trail | null;
}

/** Where a match stands: the game's position, and what every game has in common. */
export interface Progress extends Timeline {
  readonly position: object;
  /** A plain game takes the fast path, which needs none of this. No other file reads it. */
  readonly general: General | null;
}

/** Gives the match's random number with that index. */
export type Chance = (index: number) => number;

/** A seat's decision. It has no move if it was a fault. */
interface SeatMove {
  readonly seat: Seat;
  readonly move: string | null;
}

interface General {
  readonly chance: Chance;
  /** How many random numbers the rules have taken. */
  readonly randomsTaken: number;
  /** The decisions so far of a turn in which seats move together. */
  readonly pending: readonly SeatMove[];
  /** The seats that have made a fault, and whether a fault ended the match. */
  readonly out: readonly Seat[];
  readonly isCutShort: boolean;
  /** What each seat knows of the moves. Only the referee of a game with secrets has it. */
  readonly known: readonly Timeline[] | null;
}

/** All that one seat may know of a match. A player is given this, and never the match's `Progress`. */
export interface Sight extends Timeline {
  /** In a game with secrets, it is the seat's view. */
  readonly position: object;
  /** The seats that have made a fault. */
  readonly out: readonly Seat[];
}

const NOBODY: readonly Seat[] = [];
const OVER = 'the match is over';
const NONE_PENDING: readonly SeatMove[] = [];

const noChance = (): never => {
  throw new Error('The rules called random(), so the game must say hasChance: true.');
};

function generalOf(chance: Chance, out: readonly Seat[] = []): General {
  return { chance, randomsTaken: 0, pending: [], out, isCutShort: false, known: null };
}

/** A plain game always has two seats that take turns, and has no chance, secrets or scores. */
export function isPlain(
  { seats, hasChance }: Pick<Game, 'seats' | 'hasChance'>,
  { playAll, scores, ranks, secrets }: Rules,
): boolean {
  const isForTwo = seats === undefined || (seats.min === 2 && seats.max === 2);
  return isForTwo && !(hasChance || playAll || scores || ranks || secrets);
}

export function startOf(
  game: Game,
  rules: Rules,
  { maxTurns, seats }: { maxTurns: number; seats: number },
  chance: Chance = noChance,
): Progress {
  const timeline = { turnsLeft: maxTurns, turns: new Array<number>(seats).fill(0), trail: null };
  if (isPlain(game, rules)) return { position: rules.start, ...timeline, general: null };
  const { start, secrets } = rules;
  let randomsTaken = 0;
  const position = typeof start === 'function' ? start(() => chance(randomsTaken++)) : start;
  const known = secrets === undefined ? null : timeline.turns.map(() => timeline);
  return { position, ...timeline, general: { ...generalOf(chance), randomsTaken, known } };
}

/** Gives a function that goes on from what a seat knows, with this chance in place of the match's. */
export function resumer(game: Game, rules: Rules, chance: Chance): (sight: Sight) => Progress {
  const isFast = isPlain(game, rules);
  return ({ position, turnsLeft, turns, trail, out }) => ({
    position,
    turnsLeft,
    turns,
    trail,
    general: isFast ? null : generalOf(chance, out),
  });
}

/** It has neither the match's chance nor the moves that other seats have just chosen. */
export function sightOf({ secrets }: Rules, progress: Progress, seat: Seat): Sight {
  const { position, general } = progress;
  const { turnsLeft, turns, trail } = general?.known?.[seat] ?? progress;
  return {
    position: secrets === undefined ? position : secrets.view(position, seat),
    turnsLeft,
    turns,
    trail,
    out: seatsOut(progress),
  };
}

/** The decisions so far of a turn in which seats move together. */
export const pendingMoves = ({ general }: Progress): readonly SeatMove[] => general?.pending ?? NONE_PENDING;
export const isMidTurn = (progress: Progress): boolean => pendingMoves(progress).length > 0;
export const seatsOut = ({ general }: Progress): readonly Seat[] => general?.out ?? NOBODY;
export const isEndedByFault = ({ general }: Progress): boolean => general?.isCutShort ?? false;

/** The game's own ending is checked before the turn cap, so a win on the last turn counts. */
function endingOf(rules: Rules, { position, turnsLeft, general }: Progress): Ending | null {
  const ending = rules.outcome(position);
  if (ending !== null) return ending;
  if (general?.isCutShort) return { reason: 'fault' };
  const draw = rules.drawn?.(position) ?? null;
  if (draw !== null) return { winner: null, reason: draw };
  return turnsLeft > 0 ? null : { winner: null, reason: 'turn-limit' };
}

export function outcomeOf(rules: Rules, progress: Progress): Outcome | null {
  const ending = endingOf(rules, progress);
  const { position, turns, general } = progress;
  if (ending === null || general === null) return ending as Outcome | null;

  const scores = rules.scores?.(position);
  const placeOf = (seat: Seat): number =>
    typeof ending.winner === 'number' ? Number(seat !== ending.winner) : -(scores?.[seat] ?? 0);
  const given = rules.ranks?.(position);
  const places = turns.map((_, seat) =>
    general.out.includes(seat) ? Infinity : (given?.[seat] ?? placeOf(seat)),
  );
  const ranks = places.map((own) => 1 + places.filter((other) => other < own).length);
  const first = ranks.indexOf(1);
  const winner = first === ranks.lastIndexOf(1) && !general.out.includes(first) ? first : null;
  return { winner, reason: ending.reason, ranks, ...(scores && { scores }) };
}

/** The seat that decides next. Of those that move together, it is `preferred` if that one has yet to, or else the first. */
export function seatToMove(rules: Rules, { position, general }: Progress, preferred = 0): Seat {
  const movers = rules.toMove(position);
  if (typeof movers === 'number') return movers;
  const pending = general?.pending ?? NONE_PENDING;
  let first: Seat | undefined;
  for (const seat of movers) {
    if (pending.some((choice) => choice.seat === seat)) continue;
    if (seat === preferred) return seat;
    first ??= seat;
  }
  return first ?? preferred;
}

/** A plain game's functions are given only the arguments that concern it, since they may have optional ones of their own. */
export type PlainRules = Rules & {
  board(position: object): unknown;
  legalMoves(position: object): string[];
  play(position: object, move: string): object | Refusal;
};

export function boardOf(rules: Rules, { position, general }: Progress, seat: Seat): unknown {
  return general === null ? (rules as PlainRules).board(position) : rules.board(position, seat);
}

export function legalMovesOf(rules: Rules, progress: Progress, preferred = 0): string[] {
  if (endingOf(rules, progress) !== null) return [];
  return progress.general === null
    ? (rules as PlainRules).legalMoves(progress.position)
    : rules.legalMoves(progress.position, seatToMove(rules, progress, preferred));
}

export function advance(rules: Rules, progress: Progress, move: string, preferred = 0): Progress | Refusal {
  if (endingOf(rules, progress) !== null) return OVER;
  const { position, general } = progress;
  if (general === null) {
    const next = (rules as PlainRules).play(position, move);
    return typeof next === 'string' ? next : takeFastPath(rules, progress, move, next);
  }
  const seat = seatToMove(rules, progress, preferred);
  const isChecked = general.known !== null || typeof rules.toMove(position) !== 'number';
  if (isChecked && !rules.legalMoves(position, seat).includes(move))
    return refuseUnlisted(rules, progress, move, seat);
  return choose(rules, progress, general, { seat, move });
}

/** Puts a seat out for a fault. */
export function forfeit(rules: Rules, progress: Progress, preferred = 0): Progress {
  const choice = { seat: seatToMove(rules, progress, preferred), move: null };
  if (progress.general !== null) return choose(rules, progress, progress.general, choice) as Progress;
  return { ...progress, general: { ...generalOf(noChance, [choice.seat]), isCutShort: true } };
}

/** The reason is worked out from the seat's view alone, so that it gives no secret away. */
function refuseUnlisted(rules: Rules, { position }: Progress, move: string, seat: Seat): Refusal {
  const { secrets } = rules;
  if (secrets !== undefined && typeof rules.toMove(position) === 'number') {
    let randomsTaken = 0;
    const random: Random = () => (++randomsTaken * Math.SQRT2) % 1;
    const refusal = rules.play?.(secrets.sample(secrets.view(position, seat), seat, random), move, random);
    if (typeof refusal === 'string') return refusal;
  }
  const moves = rules.legalMoves(position, seat);
  return moves.length > 12 ? 'that is not one of the legal moves' : `you can play only ${moves.join(', ')}`;
}

/**
 * Notes a decision. With the last one of the turn, it puts out the seats that made a fault, and plays the others' moves.
 * A search spends much of its time here, so the objects are written out: spreading one is several times slower.
 */
function choose(rules: Rules, progress: Progress, general: General, choice: SeatMove): Progress | Refusal {
  const movers = rules.toMove(progress.position);
  let { position } = progress;
  let { out, randomsTaken } = general;
  const { chance } = general;
  // They are kept in seat order only once the turn is whole, since `history` shows them in the order that they came.
  let pending = general.pending.length === 0 ? [choice] : [...general.pending, choice];
  if (typeof movers !== 'number' && pending.length < movers.length) {
    const { turnsLeft, turns, trail } = progress;
    return {
      position,
      turnsLeft,
      turns,
      trail,
      general: { chance, randomsTaken, pending, out, isCutShort: false, known: general.known },
    };
  }
  const moves: (string | null)[] = progress.turns.map(() => null);
  if (pending.some(({ seat }, index) => index > 0 && seat < pending[index - 1].seat))
    pending.sort((a, b) => a.seat - b.seat);
  for (const { seat, move } of pending) {
    moves[seat] = move;
    if (move !== null) continue;
    position = rules.forfeit?.(position, seat) ?? position;
    out = [...out, seat];
  }
  if (out !== general.out) {
    const isCutShort =
      rules.forfeit === undefined || out.length === progress.turns.length || rules.outcome(position) !== null;
    pending = pending.filter(({ move }) => move !== null);
    if (isCutShort || pending.length === 0)
      return { ...progress, position, general: { ...general, pending: NONE_PENDING, out, isCutShort } };
  }

  const random: Random = () => chance(randomsTaken++);
  const next =
    typeof movers === 'number'
      ? rules.play?.(position, String(choice.move), random)
      : rules.playAll?.(position, moves, random);
  if (next === undefined)
    throw new Error(
      `The rules need ${typeof movers === 'number' ? 'play' : 'playAll'}(), and it must return a position.`,
    );
  if (typeof next === 'string') return next;

  const knownTo = (listener: Seat): SeatMove[] =>
    pending.filter(
      ({ seat, move }) => seat === listener || rules.secrets?.isTold(String(move), position, listener),
    );
  const known = general.known?.map((timeline, seat) => extend(timeline, knownTo(seat))) ?? null;
  const { turnsLeft, turns, trail } = extend(progress, pending);
  return {
    position: next,
    turnsLeft,
    turns,
    trail,
    general: { chance, randomsTaken, pending: NONE_PENDING, out, isCutShort: false, known },
  };
}

/** Adds one turn. A turn with no move that the seat is told of does not count for it, since even that could be a secret. */
function extend(timeline: Timeline, played: readonly SeatMove[]): Timeline {
  let { trail } = timeline;
  const turns = timeline.turns.slice();
  for (const { seat, move } of played) {
    trail = { move: move as string, before: trail };
    turns[seat]++;
  }
  return { turnsLeft: timeline.turnsLeft - Math.min(1, played.length), turns, trail };
}

/** Stands for a skipped turn among the moves of a plain game. No strategy can play it. */
export const PASS = 'pass';

export function skip(rules: Rules, progress: Progress): Progress | Refusal {
  if (endingOf(rules, progress) !== null) return OVER;
  if (rules.pass === undefined || progress.general !== null) return 'a turn cannot be skipped in this game';
  return takeFastPath(rules, progress, PASS, rules.pass(progress.position));
}

/** The fast path. It is what `extend` does, written for two seats, since a search spends much of its time here. */
function takeFastPath(rules: Rules, progress: Progress, move: string, position: object): Progress {
  const { turns } = progress;
  return {
    position,
    turnsLeft: progress.turnsLeft - 1,
    turns: rules.toMove(progress.position) === 0 ? [turns[0] + 1, turns[1]] : [turns[0], turns[1] + 1],
    trail: { move, before: progress.trail },
    general: null,
  };
}

export function movesOf({ trail: newest }: Pick<Timeline, 'trail'>): string[] {
  const moves: string[] = [];
  for (let trail = newest; trail !== null; trail = trail.before) moves.push(trail.move);
  return moves.reverse();
}

/** Writes `d,5,4: that cell is…`. A move with spaces or unusual characters is quoted, so that they show. */
export function explainRefusal(move: string, refusal: Refusal): string {
  return `${/^[!-~]+$/.test(move) ? move : JSON.stringify(move)}: ${refusal}`;
}
