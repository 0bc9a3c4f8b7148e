import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { legalMovesOf, sightOf } from '#core/game/progress.ts';
import { replayRecord } from '#core/match/replay.ts';
import { Scoresheet } from '#core/match/scoresheet.ts';
import { secretOfDeal } from '#core/match/secret.ts';
import { everySeat, makeMatchSettings } from '#core/match/settings.ts';
import { seededRandom } from '#core/random.ts';
import { mistakeSchema } from '#core/report/mistake.ts';
import { loadGame } from '#games/load.ts';
import { table } from '../../../test/support/table.ts';
import { findMistake } from './coach.ts';

const { sandbox, play, house } = table();
const [tictactoe, walle, chess, leduc, snakes] = await Promise.all(
  ['tictactoe', 'walle', 'chess', 'leduc', 'snakes'].map(loadGame),
);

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

const scripted = (moves) => (decision) => moves.split(' ')[decision];

describe('a plain game that is too large to solve', () => {
  test("Wall-e's starter is shown the wall that would have stopped BasicIA", async () => {
    const starter = readFileSync('packages/games/walle/starter.ts', 'utf8');
    const record = await play(starter, { second: await house('BasicIA'), moveMs: 10_000 });
    let pauses = 0;
    const mistake = await findMistake(sandbox, walle, record, [0], { beforeDecision: () => void pauses++ });
    const turn = record.moves.length - 2;
    const [, , column] = record.moves.at(-1).split(',');
    expect(mistake).toMatchObject({ kind: 'allowed-loss', within: 1, turn, good: [`b,0,${column},S`] });
    expect(pauses).toBeGreaterThan(0);
  });

  test('a wall that only puts off the end of a lost race is no better', async () => {
    const rules = { rows: 7, cols: 5, walls: 1, placement: false };
    const opening = 'd,1,2 d,6,1 d,2,2 d,6,0 d,3,2 d,6,1 d,4,2 d,6,0 d,5,2'.split(' ');
    const record = recordOf(walle, scripted('d,5,0 d,6,2'), { rules, opening });
    expect(record.winner).toBe(0);
    expect(await findMistake(sandbox, walle, record, [1])).toBeNull();
  });

  test('a slower win is no mistake, and a win that is let go is', async () => {
    const rules = { rows: 3, cols: 7, walls: 0, placement: true };
    const opening = ['i,0,0', 'i,2,6', 'd,1,0', 'd,2,5'];
    const record = recordOf(walle, scripted('d,1,1 d,1,5 d,1,2 d,0,5'), { rules, opening });
    expect(await findMistake(sandbox, walle, record, [0])).toMatchObject({
      kind: 'missed-win',
      turn: 6,
      within: 1,
      good: ['d,2,1'],
    });
  });

  test('a queen that is given away is a drop', async () => {
    const record = recordOf(chess, scripted('d1h5 f6h5'), { opening: ['e2e4', 'g8f6'], maxTurns: 60 });
    const cut = { ...record, moves: record.moves.slice(0, 4), seats: [0, 1], winner: 1 };
    const mistake = await findMistake(sandbox, chess, cut, [0]);
    expect(mistake).toMatchObject({ kind: 'drop', turn: 2, played: 'd1h5' });
    expect(mistake.good).toEqual(expect.arrayContaining(['b1c3', 'd2d3', 'e4e5']));
    expect(mistake.good).not.toContain('d1g4');
  });
});

describe('a game that is not plain', () => {
  const handOf = (record) => replayRecord(leduc.game, record).steps[0].position;
  /** One hand, in which seat 0 folds to the last raise. */
  const folded = (seed) =>
    recordOf(leduc, scripted('raise call raise raise fold'), { seed, rules: { hands: 1 } });
  const records = Array.from({ length: 200 }, (_, seed) => folded(seed));
  const dealt = (card, publicCard) =>
    records.filter((record) => handOf(record).cards[0] === card && handOf(record).publicCard === publicCard);

  test('two hands of Leduc that look the same get the same judgement, on what the seat saw', async () => {
    const [first, ...others] = dealt(2, 3);
    const second = others.find((record) => handOf(record).cards[1] !== handOf(first).cards[1]);
    const mistake = await findMistake(sandbox, leduc, first, [0]);
    expect(await findMistake(sandbox, leduc, second, [0])).toEqual(mistake);
    expect(mistake).toMatchObject({ kind: 'drop', turn: 4, played: 'fold', position: { cards: [2, null] } });
    expect(mistake.good.toSorted()).toEqual(['call']);
    const { rules, steps } = replayRecord(leduc.game, first);
    expect(mistake.position).toEqual(sightOf(rules, steps[4], 0).position);
  });

  test('a fold is no mistake if some hidden card would have made it right', async () => {
    const bluffed = records.find((record) => {
      const { cards, publicCard } = handOf(record);
      return [cards[0] >> 1, cards[1] >> 1, publicCard >> 1].join() === '2,0,1';
    });
    expect((await findMistake(sandbox, leduc, bluffed, [0]))?.played).not.toBe('fold');
  });

  test('a snake that turns back on itself is shown every safe move', async () => {
    const record = recordOf(snakes, (decision) => ['up', 'up', 'down', 'left'][decision], {
      seats: 2,
      seed: 0,
    });
    expect(record.winner).toBe(1);
    const mistake = await findMistake(sandbox, snakes, record, [0]);
    expect(mistake).toMatchObject({ kind: 'drop', turn: 1, played: 'down' });
    expect(mistake.good).toEqual(expect.arrayContaining(['left', 'right']));
  });
});

describe('what the coach is given', () => {
  const lost = recordOf(tictactoe, scripted('0 1 4 2 8'));

  test('a record of other rules has no mistake, nor has a skipped turn', async () => {
    expect(await findMistake(sandbox, tictactoe, lost, [1])).not.toBeNull();
    expect(await findMistake(sandbox, tictactoe, { ...lost, gameVersion: 2 }, [1])).toBeNull();
    const skipped = recordOf(tictactoe, scripted('0 x 1 x 2'), { onIllegal: 'pass' });
    expect(await findMistake(sandbox, tictactoe, skipped, [1])).toBeNull();
  });

  test('its caller can stop it', async () => {
    const beforeDecision = () => Promise.reject(new Error('stopped'));
    await expect(findMistake(sandbox, tictactoe, lost, [1], { beforeDecision })).rejects.toThrow('stopped');
  });

  test("an advantage that is no number is the game's fault", async () => {
    const script = `((game) => ({ ...game, rules: (settings) => ({ ...game.rules(settings), advantage: () => NaN }) }))(${tictactoe.script})`;
    await expect(findMistake(sandbox, { ...tictactoe, script }, lost, [1])).rejects.toThrow(
      'advantage() must give',
    );
  });
});
