import { describe, expect, test } from 'vitest';
import { legalMovesOf } from '#core/game/progress.ts';
import { Scoresheet } from '#core/match/scoresheet.ts';
import { secretOfDeal } from '#core/match/secret.ts';
import { everySeat, makeMatchSettings } from '#core/match/settings.ts';
import { seededRandom } from '#core/random.ts';
import { mistakeSchema } from '#core/report/mistake.ts';
import { loadGame } from '#games/load.ts';
import { table } from '../../../test/support/table.ts';
import { findMistake } from './coach.ts';

const { sandbox } = table();
const [tictactoe] = await Promise.all(['tictactoe'].map(loadGame));

/** Plays a match with no sandbox. `choose` gives each move, or nothing to leave it to chance. */
function recordOf({ game }, choose, { seed = 0, opening, onIllegal, ...chosen } = {}) {
  const settings = makeMatchSettings(game, chosen);
  const plan = { settings, seed, secret: secretOfDeal(seed, 0), opening, onIllegal };
  const sheet = new Scoresheet(game, everySeat(settings).map(String), plan);
  const random = seededRandom(seed, 0);
  for (let decision = 0; sheet.toMove !== null; decision++) {
    const moves = legalMovesOf(sheet.rules, sheet.progress);
    const move = choose(decision, sheet, moves) ?? moves[Math.floor(random() * moves.length)];
    sheet.enter({ move, cpuMs: 0, log: '' });
  }
  return sheet.toRecord();
}

const atRandom = () => undefined;

describe('tic-tac-toe', () => {
  const LINES = ['012', '345', '678', '036', '147', '258', '048', '246'];
  const isWon = (cells) =>
    LINES.some(([a, b, c]) => cells[a] !== '.' && cells[a] === cells[b] && cells[a] === cells[c]);
  const freeCells = (cells) => [...'012345678'].filter((cell) => cells[cell] === '.');
  const marked = (cells, move) => [...cells].with(move, freeCells(cells).length % 2 ? 'X' : 'O').join('');
  const solved = new Map();

  /** What a move is worth to its player: 10 less the turns until a win, the opposite for a loss, and 0 for a draw. */
  function worthOf(cells, move, turnsLeft) {
    const next = marked(cells, move);
    const key = `${next} ${turnsLeft}`;
    if (isWon(next)) return 9;
    if (turnsLeft === 1 || !next.includes('.')) return 0;
    if (!solved.has(key))
      solved.set(key, Math.max(...freeCells(next).map((reply) => worthOf(next, reply, turnsLeft - 1))));
    return Math.sign(solved.get(key)) - solved.get(key) || 0;
  }

  /** Every mistake of that seat's in a match, by its turn. */
  function solve({ moves, settings, opening = 0 }, seat) {
    const mistakes = new Map();
    let cells = settings.rules.position.replaceAll('/', '');
    for (const [turn, played] of moves.entries()) {
      const worth = (move) => worthOf(cells, move, settings.maxTurns - turn);
      const best = Math.max(...freeCells(cells).map(worth));
      if (
        turn >= opening &&
        freeCells(cells).length % 2 !== seat &&
        Math.sign(worth(played)) < Math.sign(best)
      )
        mistakes.set(turn, {
          kind: best > 0 ? 'missed-win' : 'allowed-loss',
          seat,
          turn,
          moves: moves.slice(0, turn),
          position: { cells, toMove: seat },
          played,
          good: freeCells(cells).filter((move) => Math.sign(worth(move)) === Math.sign(best)),
          within: best > 0 ? (11 - best) / 2 : (10 + worth(played)) / 2,
        });
      cells = marked(cells, played);
    }
    return mistakes;
  }

  test('a solver confirms every mistake, and none is missed, from any start and under any turn cap', async () => {
    const kinds = new Set();
    for (let seed = 0; seed < 120; seed++) {
      const { moves } = recordOf(tictactoe, atRandom, { seed: 1e6 + seed });
      const given = moves.slice(0, seed % 5);
      const position = given.reduce(marked, '.'.repeat(9)).match(/.../g).join('/');
      const start = seed % 2 ? { opening: given } : { rules: { position } };
      const record = recordOf(tictactoe, atRandom, {
        seed,
        maxTurns: seed % 3 ? 9 : 5 + (seed % 4),
        ...start,
      });
      for (const seat of [0, 1]) {
        const mistake = await findMistake(sandbox, tictactoe, record, [seat]);
        const all = record.winner === seat ? new Map() : solve(record, seat);
        kinds.add(mistake?.kind);
        expect(mistake === null, `seed ${seed}`).toBe(all.size === 0);
        if (mistake === null) continue;
        const { better, good, ...rest } = mistakeSchema.parse(mistake);
        expect({ ...rest, good: good.toSorted() }).toEqual(all.get(mistake.turn));
        expect(good).toContain(better);
        const missedWins = [...all.values()].filter(({ kind }) => kind === 'missed-win');
        if (missedWins.length > 0)
          expect(mistake).toMatchObject({
            kind: 'missed-win',
            within: Math.min(...missedWins.map(({ within }) => within)),
          });
      }
    }
    expect(kinds).toEqual(new Set([undefined, 'missed-win', 'allowed-loss']));
  });
});
