import { expect, test } from 'vitest';
import { newMatch } from '../../../test/support/rules.ts';
import leduc from './game.ts';

const rules = leduc.rules({ hands: 1 });
const CARDS = [0, 1, 2, 3, 4, 5];
const DEALS = CARDS.flatMap((a) => CARDS.flatMap((b) => CARDS.map((c) => [a, b, c])))
  .filter((cards) => new Set(cards).size === 3)
  .map(([a, b, publicCard]) => ({ ...rules.start(() => 0), cards: [a, b], publicCard }));

const uniform = (moves) => moves;
const raiser = (moves) => [moves.at(-1)];

/** What seat 0 expects, if each seat plays the moves that its policy keeps with equal chance. */
function worth(position, policies) {
  if (rules.outcome(position)) return rules.scores(position)[0];
  const moves = policies[rules.toMove(position)](rules.legalMoves(position));
  return moves.reduce((sum, move) => sum + worth(rules.play(position, move), policies), 0) / moves.length;
}

test.each([
  [uniform, uniform, -5 / 64],
  [raiser, uniform, 1.2222],
  [uniform, raiser, -2.5764],
])('case %# has the published value', (first, second, value) => {
  expect(DEALS.reduce((sum, deal) => sum + worth(deal, [first, second]), 0) / DEALS.length).toBeCloseTo(
    value,
    4,
  );
});

test('a hand has 936 information states and 5,520 endings', () => {
  const [views, endings] = [new Set(), new Set()];
  function walk(position, cards) {
    if (rules.outcome(position)) return void endings.add(JSON.stringify([cards, position.last]));
    views.add(JSON.stringify(rules.secrets.view(position, rules.toMove(position))));
    for (const move of rules.legalMoves(position)) walk(rules.play(position, move), cards);
  }
  for (const deal of DEALS) walk(deal, deal.cards);
  expect([views.size, endings.size]).toEqual([936, 5520]);
});

test('the first to act alternates, and the deals do not depend on the play', () => {
  const [folded, shown] = [0, 1].map(() => newMatch(leduc));
  folded.enter('raise', 'fold');
  shown.enter('call', 'call', 'raise', 'raise', 'call');
  expect([shown.sheet.toRecord().seats, shown.sheet.toMove]).toEqual([[0, 1, 0, 1, 0], 1]);
  const { cards, publicCard, last } = folded.sheet.progress.position;
  expect(shown.sheet.progress.position).toMatchObject({
    cards,
    publicCard,
    last: { stakes: [11 - 2, 11 - 2] },
  });
  expect(last).toMatchObject({ cards: [null, null], publicCard: null, won: [1, -1] });
});

test("a fault costs its seat's stake, and the ante of each hand that is left", () => {
  const record = newMatch(leduc, { rules: { hands: 10 } })
    .enter('raise', 'fold', 'raise', 'raise', null)
    .toRecord();
  expect(record).toMatchObject({ winner: 0, reason: 'crash', ranks: [1, 2], scores: [1 + 3 + 8, -12] });
});
