// The moves that lead to a position, as a person writes them or as a record holds them.
import { InputError } from '../errors.ts';
import type { Game } from '../game/game.ts';
import { PASS } from '../game/progress.ts';
import type { MatchRecord } from './record.ts';
import { replayRecord } from './replay.ts';

/** Moves have spaces between them. Where a game's moves have spaces of their own, each goes between double quotes. */
export function parseMoves(text: string): string[] {
  return Array.from(text.matchAll(/"([^"]*)"|\S+/g), ([word, quoted]) => quoted ?? word);
}

/** The moves before that turn, which counts from 1 as in a replay. By default it is the match's last. */
export function movesBefore(game: Game, record: MatchRecord, turn?: number): string[] {
  const { turns } = replayRecord(game, record);
  const last = Math.max(1, turns.length);
  if (turn !== undefined && !(Number.isInteger(turn) && turn >= 1 && turn <= last))
    throw new InputError(`That match has turns 1 to ${last}, and no turn ${turn}.`);
  return turns.slice(0, (turn ?? last) - 1).flatMap((plays, index) =>
    plays.map(({ move }) => {
      if (move !== undefined && !(move === PASS && record.passes?.length)) return move;
      throw new InputError(
        `A player made a fault on turn ${index + 1}, so that is the last turn to start from.`,
      );
    }),
  );
}
