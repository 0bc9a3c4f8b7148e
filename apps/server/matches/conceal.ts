import type { FriendlySummary, FriendlyView } from '#api/matches.ts';
import type { Game } from '#core/game/game.ts';
import { legalMovesOf, movesOf, sightOf } from '#core/game/progress.ts';
import { wholeTurns } from '#core/match/branch.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { replayRecord } from '#core/match/replay.ts';

/**
 * What anyone is shown of an unfinished match in format 2: what the team's seat may see, as a strategy would. The
 * record is built anew, since even a decision's time or log could give a secret away.
 */
export function conceal(
  game: Game | undefined,
  whole: MatchRecord,
  { purpose, status, seat }: Pick<FriendlySummary, 'purpose' | 'status' | 'seat'>,
): Pick<FriendlyView, 'record' | 'view'> {
  const { format, game: id, gameVersion, settings, players, winner, reason } = whole;
  const record = {
    ...{ format, game: id, gameVersion, settings, players, winner, reason },
    ...{ seed: 0, moves: [], detail: '', seats: [], cpuMs: [], logs: [] },
  };
  if (purpose !== 'human' || game?.version !== gameVersion) return { record };

  const replay = replayRecord(game, whole);
  const { rules, last } = replay;
  const sight = sightOf(rules, last, seat);
  const legalMoves = status === 'open' ? legalMovesOf(rules, last, seat) : [];
  const own = wholeTurns(replay)
    .at(-1)
    ?.find((play) => play.seat === seat);
  const lastMove = own?.move ?? sight.trail?.move ?? null;
  return {
    record: { ...record, moves: movesOf(sight) },
    view: { position: sight.position, turnsLeft: sight.turnsLeft, legalMoves, lastMove },
  };
}
