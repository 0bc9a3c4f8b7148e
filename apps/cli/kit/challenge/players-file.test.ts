import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parsePlayersFile } from './players-file.ts';

const parse = (text) => parsePlayersFile(text, 'players.txt');

test('however it is typed, it gives the same players', async () => {
  const gap = fc.constantFrom('', ' ', '  ', '\u00A0');
  const style = fc.record({
    game: fc.constantFrom('WallePartyManager', 'WALLEPARTYMANAGER', 'walle', 'Wall-e'),
    separator: fc.constantFrom(',', ';', '\t'),
    end: fc.constantFrom('\n', '\r\n', '\r', '\n\n', '\n \n'),
    quote: fc.constantFrom('', '"'),
    emptyCells: fc.integer({ min: 0, max: 2 }),
    repeats: fc.boolean(),
    before: gap,
    after: gap,
  });
  await fc.assert(
    fc.property(style, ({ game, separator, end, quote, emptyCells, repeats, before, after }) => {
      const rows = [
        [game],
        ['Zoé B', 'BasicIA'],
        ['player2', 'IATeam01'],
        ...(repeats ? [['ZOÉ B', 'basicia.TS']] : []),
      ];
      const text = rows
        .map(
          (row) =>
            row.map((field) => before + quote + field + quote + after).join(separator) +
            separator.repeat(emptyCells),
        )
        .join(end);
      expect(parse(text)).toEqual({
        game: 'walle',
        players: [
          { nickname: 'Zoé B', strategy: 'BasicIA' },
          { nickname: 'player2', strategy: 'IATeam01' },
        ],
      });
    }),
    { numRuns: 500 },
  );
});

test.each([
  ['\n', 'players.txt is empty'],
  ['a,BasicIA\nb,DumbIA', 'line 1: the first line must name the game alone'],
  ['walle\n\nBasicIA', 'line 3: "BasicIA" should be a nickname and a strategy'],
  ['walle\na,BasicIA,extra', 'line 2: "a,BasicIA,extra" should be'],
  ['walle\na,BasicIA\nA,DumbIA', 'line 3: A plays DumbIA here, and BasicIA on line 2'],
  ['walle\nZo\uFFFD,BasicIA', /line 2: .*Windows-1252/],
])('%j is refused', (text, message) => {
  expect(() => parse(text)).toThrow(message);
});
