import type { LoadedGame } from '#core/game/loaded-game.ts';
import { statusByHand } from '#core/match/friendly.ts';
import { inSeatOrder, opponentOf } from '#core/match/record.ts';
import type { MatchPlan } from '#core/match/referee.ts';
import { planOf, Scoresheet } from '#core/match/scoresheet.ts';
import { entryName } from '#core/text/text.ts';
import { admitOrExplain } from '#sandbox/check.ts';
import { compileStrategy, type Strategy } from '#sandbox/compile/compile.ts';
import { consult } from '#sandbox/consult.ts';
import { houseStrategy } from '#sandbox/house.ts';
import type { Sandbox } from '#sandbox/sandbox.ts';
import type { FriendlyClaim, FriendlyResult } from '#store/friendlies.ts';
import type { Strategies } from './strategies.ts';

interface Table extends Pick<MatchPlan, 'beforeDecision'> {
  readonly sandbox: Sandbox;
  readonly strategies: Strategies;
  readonly game: LoadedGame;
}

/** Plays a friendly as far as it can go without a person. */
export function playFriendly(table: Table, claim: FriendlyClaim): Promise<FriendlyResult> {
  return claim.purpose === 'advice' || claim.purpose === 'human'
    ? playTurn(table, claim)
    : playWhole(table, claim);
}

async function playWhole(table: Table, claim: FriendlyClaim): Promise<FriendlyResult> {
  const { sandbox, game, beforeDecision } = table;
  const { record, seat, draft, teamNumber, settings } = claim;
  const [own, opponent] = await Promise.all([
    draft === null
      ? ownStrategy(table, claim)
      : admitOrExplain(compileStrategy({ fileName: `${entryName(teamNumber)}.ts`, bytes: draft }), settings),
    opponentStrategy(table, claim),
  ]);
  if (typeof own === 'string') return { status: 'refused', record, message: own };

  const contenders = inSeatOrder(
    seat,
    { name: record.players[seat], strategy: own },
    { name: record.players[opponentOf(seat)], strategy: opponent },
  );
  return {
    status: 'finished',
    record: await sandbox.play(game, contenders, { ...planOf(record), beforeDecision }),
  };
}

async function playTurn(table: Table, claim: FriendlyClaim): Promise<FriendlyResult> {
  const { sandbox, game, beforeDecision } = table;
  const isAdvice = claim.purpose === 'advice';
  const strategy = await (isAdvice ? ownStrategy : opponentStrategy)(table, claim);
  // House strategies keep nothing between decisions.
  const options = { recalls: claim.house === null, beforeDecision };
  const { decision, forgotten } = await consult(sandbox, game, { name: '', strategy }, claim.record, options);

  const sheet = Scoresheet.resume(game.game, claim.record);
  sheet.enter(decision);

  return {
    status: isAdvice ? 'finished' : statusByHand(sheet.toMove, claim.seat),
    record: sheet.toRecord(),
    forgotten,
  };
}

function ownStrategy({ strategies }: Table, { own }: FriendlyClaim): Promise<Strategy> {
  if (own === null) throw new Error('This friendly names no upload');
  return strategies.ofSubmission(own);
}

function opponentStrategy({ strategies, game }: Table, { rival, house }: FriendlyClaim): Promise<Strategy> {
  return rival === null ? houseStrategy(game, String(house)) : strategies.ofSubmission(rival);
}
