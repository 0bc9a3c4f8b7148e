// `joute/testing`. It is bundled, and `joute init` writes it into a team's folder after that folder's game.
import type { Game } from '#core/game/game.ts';
import { outcomeOf, seatToMove, sightOf } from '#core/game/progress.ts';
import { StrategyState, viewpointOf } from '#core/game/strategy-state.ts';
import { movesBefore, parseMoves } from '#core/match/moves.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { replayMoves } from '#core/match/replay.ts';
import { secretOfDeal } from '#core/match/secret.ts';
import { type ChosenSettings, makeMatchSettings } from '#core/match/settings.ts';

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
