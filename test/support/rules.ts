import { advance, legalMovesOf, startOf } from '#core/game/progress.ts';
import { Scoresheet } from '#core/match/scoresheet.ts';
import { secretOfDeal } from '#core/match/secret.ts';
import { everySeat, makeMatchSettings } from '#core/match/settings.ts';

/** Where these moves lead in a plain game. It throws if one is refused. */
export function afterMoves(rules, maxTurns, moves) {
  return moves.reduce(
    (progress, move) => {
      const next = advance(rules, progress, move);
      if (typeof next === 'string') throw new Error(`${move}: ${next}`);
      return next;
    },
    startOf({}, rules, { maxTurns, seats: 2 }),
  );
}

/** A match of any game, with no strategies. `enter` takes moves, or `null` for a crash. */
export function newMatch(game, chosen = {}, deal = 0) {
  const settings = makeMatchSettings(game, chosen);
  const sheet = new Scoresheet(game, everySeat(settings).map(String), {
    settings,
    seed: 1,
    secret: secretOfDeal(1, deal),
  });
  function enter(...moves) {
    for (const move of moves)
      sheet.enter({ cpuMs: 1, log: '', ...(move === null ? { fault: 'crash', detail: 'Oops' } : { move }) });
    return sheet;
  }
  return { sheet, rules: sheet.rules, enter, legalMoves: () => legalMovesOf(sheet.rules, sheet.progress) };
}
