import { InputError } from '../errors.ts';
import type { Game, Rules, Seat } from '../game/game.ts';
import {
  advance,
  explainRefusal,
  forfeit,
  isEndedByFault,
  isMidTurn,
  outcomeOf,
  PASS,
  type Progress,
  type Sight,
  seatToMove,
  sightOf,
  skip,
  startOf,
} from '../game/progress.ts';
import { budgetOf, faultsOf, type MatchRecord, RESIGNED, type SeatFault } from './record.ts';
import { chanceOf } from './secret.ts';
import { isPlainGame, type MatchSettings, makeMatchSettings, rulesOf } from './settings.ts';

/** One seat's part of a turn: a move, or a fault. */
export interface Play {
  readonly seat: Seat;
  readonly move?: string;
  readonly fault?: SeatFault;
  /** Its index in the record's `seats`, `cpuMs` and `logs`. It is negative in the opening. */
  readonly decision: number;
}

export interface Replay {
  readonly rules: Rules;
  /** The state at the start, and after each turn. */
  readonly steps: readonly Progress[];
  /** The plays of each turn. There are several where seats move together. */
  readonly turns: readonly (readonly Play[])[];
  /** The last of the steps. In an unfinished match, it may be in the middle of a turn. */
  readonly last: Progress;
}

/** The part of a record that says what was played. */
export interface RecordedMoves
  extends Partial<Pick<MatchRecord, 'secret' | 'opening' | 'passes' | 'seats' | 'faults'>> {
  readonly settings: MatchSettings;
  readonly moves: readonly string[];
}

/** Throws an InputError if a move is illegal. */
export function replayMoves(game: Game, played: RecordedMoves): Replay {
  const { settings, secret, moves, opening = 0, seats = [], passes } = played;
  const rules = rulesOf(game, settings);
  if (game.hasChance && secret === undefined)
    throw new InputError('A match with chance cannot be played without its secret.');
  let last = startOf(game, rules, settings, game.hasChance ? chanceOf(String(secret)) : undefined);
  const faults = new Map(played.faults?.map((fault) => [fault.decision, fault]));
  const steps = [last];
  const turns: Play[][] = [];

  const given = opening + [...faults.keys()].filter((decision) => decision < 0).length;
  for (let index = 0, decision = -given; index < moves.length || faults.has(decision); decision++) {
    const fault = faults.get(decision);
    if (fault !== undefined && outcomeOf(rules, last) !== null) break;
    const seat = seatToMove(rules, last, seats[decision]);
    const move = fault === undefined ? moves[index++] : undefined;
    const next =
      move === undefined
        ? forfeit(rules, last, seat)
        : move === PASS && passes
          ? skip(rules, last)
          : advance(rules, last, move, seat);
    if (typeof next === 'string')
      throw new InputError(`Move ${index} is illegal. ${explainRefusal(String(move), next)}.`);
    if (!isMidTurn(last)) turns.push([]);
    turns[turns.length - 1].push({ seat, move, fault, decision });
    steps[turns.length] = next;
    last = next;
  }
  return { rules, steps, turns, last };
}

export function replayRecord(game: Game, record: MatchRecord): Replay {
  if (record.gameVersion !== game.version) {
    throw new InputError(
      `This match was played under version ${record.gameVersion} of ${game.name}, and this is version ${game.version}.`,
    );
  }
  const settings = makeMatchSettings(game, record.settings);
  if (record.format !== (isPlainGame(game, settings) ? 1 : 2) || record.players.length !== settings.seats)
    throw new InputError(`Its format or its players do not fit ${game.name}.`);
  return replayMoves(game, { ...record, settings, faults: faultsOf(record) });
}

/** What that seat saw at each turn that it has played. */
export function earlierSights({ rules, steps, turns }: Replay, seat: Seat): Sight[] {
  return turns.flatMap((plays, turn) =>
    plays.some((play) => play.seat === seat) ? sightOf(rules, steps[turn], seat) : [],
  );
}

/** Says why a record's result does not follow from its moves and times, or returns `null` if it does. */
export function findRecordProblem(
  record: MatchRecord,
  replay: Replay,
  { mayResign = false } = {},
): string | null {
  const { rules, steps, turns, last } = replay;
  const plays = turns.flat().filter(({ decision }) => decision >= 0);
  const faulty = turns.flat().filter(({ fault }) => fault !== undefined);
  const faults = faultsOf(record);
  if (faulty.some(({ seat, fault }) => fault?.seat !== seat))
    return 'The seat that is blamed was not to move.';

  const outcome = outcomeOf(rules, last);
  if (outcome === null && !(mayResign && record.reason === RESIGNED))
    return 'The moves stop before the match is over.';
  if (outcome !== null) {
    const { winner, ranks, scores } = outcome;
    const reason = isEndedByFault(last) ? faults.at(-1)?.reason : outcome.reason;
    if (winner !== record.winner || reason !== record.reason)
      return `The moves end in ${winner === null ? 'a draw' : `a win for seat ${winner}`} (${reason}), which is not what the record says.`;
    if (
      record.format === 2 &&
      JSON.stringify([ranks, scores]) !== JSON.stringify([record.ranks, record.scores])
    )
      return `The moves give the ranks ${scores ? `${ranks} and the scores ${scores}` : ranks}, which is not what the record says.`;
  }

  for (const [turn, together] of turns.entries()) {
    for (const { seat, fault } of together) {
      if (
        fault?.refusedMove !== undefined &&
        typeof advance(rules, steps[turn], fault.refusedMove, seat) !== 'string'
      )
        return `The refused move, ${fault.refusedMove}, is legal.`;
    }
  }
  if (String(plays.map(({ seat }) => seat)) !== String(record.seats) || faulty.length !== faults.length)
    return 'Its decisions do not match its moves.';
  const late = plays.find(
    ({ seat, fault, decision }) => fault === undefined && record.cpuMs[decision] > budgetOf(record, seat),
  );
  return late === undefined ? null : `Decision ${late.decision + 1} was over the budget, and did not lose.`;
}
