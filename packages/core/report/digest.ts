import { InputError } from '../errors.ts';
import type { Seat } from '../game/game.ts';
import type { LoadedGame } from '../game/loaded-game.ts';
import { sightOf } from '../game/progress.ts';
import { withoutWorkerName } from '../match/faults.ts';
import { budgetOf, type Fault, faultsOf, type MatchRecord } from '../match/record.ts';
import { type Replay, replayRecord } from '../match/replay.ts';
import { deriveSeed } from '../random.ts';
import { ranksOf } from '../ranking/cross-table.ts';
import { sumOf } from '../sum.ts';
import { type Place, readFault } from './fault-text.ts';

/** Its `turn`, like every turn of a digest, counts from 1 as in a replay. It is `null` where only a replay could tell. */
export interface OwnFault {
  readonly seat: Seat;
  readonly turn: number | null;
  readonly reason: Fault;
  readonly detail: string;
  /** The same for faults that differ only in their numbers and moves. */
  readonly message: string;
  readonly place: Place | null;
}

/** The few facts that a report needs of one side of one match. It is stored as JSON. */
export interface Digest {
  readonly ownSeats: readonly Seat[];
  /** Every seat's place. */
  readonly ranks: readonly number[];
  /** The record's `reason`. */
  readonly ending: string;
  readonly moveCount: number;
  readonly turns: number | null;
  readonly hasOpening: boolean;
  /** The same for matches that have the same opening and the same deal. */
  readonly start: string;
  /** The same for a repeat: a match with the same start, seats, moves and result. */
  readonly play: string;
  /** The first, if its seats made several. */
  readonly fault: OwnFault | null;
  /** The decision that took the largest share of its budget, leaving out faults. */
  readonly slowest: { readonly ms: number; readonly budgetMs: number; readonly turn: number | null } | null;
  /** The mean time of the same decisions. */
  readonly meanMs: number | null;
  /** The figures of the game's measures that found something wrong, by name. */
  readonly measures: Readonly<Record<string, number>>;
}

type Loaded = Pick<LoadedGame, 'game' | 'artist'>;

/** `ownSeats` are all the seats of the strategy. `game` may be of another version than the record, which then is not replayed. */
export function digestOf(loaded: Loaded | undefined, record: MatchRecord, ownSeats: readonly Seat[]): Digest {
  const { moves, opening = 0, settings } = record;
  const own = ownSeats.toSorted((a, b) => a - b);
  const ranks = ranksOf(record);
  const replay = loaded && replayIfAble(loaded, record);

  function turnOf(decision: number): number | null {
    if (record.format === 1) return opening + decision + 1;
    if (replay === undefined) return null;
    return replay.turns.findIndex((plays) => plays.some((play) => play.decision === decision)) + 1;
  }

  // A fault in the opening was made in the match that this one continues.
  const fault = faultsOf(record).find(({ seat, decision }) => decision >= 0 && own.includes(seat));
  const timed = soundDecisions(record, own);
  const slowest = slowestOf(record, timed);
  // Without chance, the secret changes nothing.
  const deal = loaded === undefined || loaded.game.hasChance ? record.secret : undefined;
  const start = fingerprint([settings.rules, deal, moves.slice(0, opening)]);
  return {
    ownSeats: own,
    ranks,
    ending: record.reason,
    moveCount: moves.length,
    turns: replay?.turns.length ?? (record.format === 1 ? opening + record.seats.length : null),
    hasOpening: opening > 0,
    start,
    play: fingerprint([start, own, moves, ranks, record.reason]),
    fault:
      fault === undefined
        ? null
        : {
            seat: fault.seat,
            turn: turnOf(fault.decision),
            reason: fault.reason,
            detail: withoutWorkerName(fault.detail),
            ...readFault(fault, moves),
          },
    slowest:
      slowest === undefined
        ? null
        : {
            ms: record.cpuMs[slowest],
            budgetMs: budgetOf(record, record.seats[slowest]),
            turn: turnOf(slowest),
          },
    meanMs: timed.length === 0 ? null : sumOf(timed, (decision) => record.cpuMs[decision]) / timed.length,
    measures: loaded && replay ? readMeasures(loaded, record, replay, own[0]) : {},
  };
}

/** A record's counts and faults still hold once its game has changed. */
function replayIfAble({ game }: Loaded, record: MatchRecord): Replay | undefined {
  try {
    return game.id === record.game ? replayRecord(game, record) : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The decisions of these seats that were no fault. */
function soundDecisions(record: MatchRecord, own: readonly Seat[]): number[] {
  const faulty = new Set(faultsOf(record).map(({ decision }) => decision));
  return record.seats.flatMap((seat, decision) =>
    own.includes(seat) && !faulty.has(decision) ? decision : [],
  );
}

function slowestOf(record: MatchRecord, decisions: readonly number[]): number | undefined {
  const shareOf = (decision: number): number =>
    record.cpuMs[decision] / budgetOf(record, record.seats[decision]);
  let slowest: number | undefined;
  for (const decision of decisions)
    if (slowest === undefined || shareOf(decision) > shareOf(slowest)) slowest = decision;
  return slowest;
}

function readMeasures(
  { artist }: Loaded,
  { settings }: MatchRecord,
  { rules, last }: Replay,
  seat: Seat,
): Digest['measures'] {
  const { position } = sightOf(rules, last, seat);
  return Object.fromEntries(
    Object.entries(artist.measures ?? {}).flatMap(([name, measure]) => {
      const figure = measure.read(position, settings.rules, seat);
      return figure === null ? [] : [[name, figure]];
    }),
  );
}

/** 64 bits, which is plenty to tell apart the matches of one upload. */
function fingerprint(facts: unknown): string {
  const text = JSON.stringify(facts);
  let [high, low] = [1, 2];
  for (let at = 0; at < text.length; at++) {
    high = deriveSeed(high, text.charCodeAt(at));
    low = deriveSeed(low, high);
  }
  return `${high.toString(36)}-${low.toString(36)}`;
}
