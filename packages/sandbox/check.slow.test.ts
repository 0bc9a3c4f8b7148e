import { describe, expect, test } from 'vitest';
import { CONTEST_DEFAULTS, makeMatchSettings } from '#core/match/settings.ts';
import { doing, runner, thinking } from '../../test/support/strategies.ts';
import { fileOf, table } from '../../test/support/table.ts';
import { checkStrategy } from './check.ts';
import { compileStrategy } from './compile.ts';

const { sandbox, game } = table();

describe('the upload check', () => {
  const check = (source) =>
    checkStrategy(
      sandbox,
      game,
      { ...CONTEST_DEFAULTS, ...makeMatchSettings(game.game) },
      compileStrategy(fileOf(source)),
    );

  test('accepts a strategy that loses without a fault', async () => {
    expect(await check(runner(5))).toEqual({
      accepted: true,
      message: 'No fault against DumbIA: lost as player 0, lost as player 1.',
      warnings: expect.any(Array),
      pace: { budgetMs: 500, decisionMs: expect.any(Number), turns: 21.5 },
    });
  });

  const causes = async (source) => {
    const { accepted, warnings } = await check(source);
    expect(accepted).toBe(true);
    return warnings.map(({ text }) => /every kind of move|from an opening/.exec(text)[0]);
  };

  test.each([
    ['nothing', '', []],
    [
      'a variable set on turn 0',
      'if (state.numTurn === 0) globalThis.me = {}; me.seen = 1;',
      ['from an opening'],
    ],
    ...[0, 1].map((seat) => [
      `a wall in the way of seat ${seat}`,
      `const here = state.board.currentPosition(${seat});
       if (state.idInParty === ${seat} && here && state.board.is${seat ? 'North' : 'South'}Wall(...here)) return "through";`,
      ['every kind of move'],
    ]),
  ])('accepts a strategy that fails on %s, and warns of it', async (_, body, expected) => {
    const step = `const far = (move) => state.play(move).board.shortestPath(state.idInParty).length;
      return state.legalMoves().filter((move) => move[0] !== 'b').sort((a, b) => far(a) - far(b))[0];`;
    expect(await causes(doing(body + step))).toEqual(expected);
  });

  test('gives a warning the turn, counted as the strategy counts it, and the match', async () => {
    const { warnings } = await check(doing('if (state.numTurn === 0) globalThis.me = {}; me.seen = 1;'));
    expect(warnings).toMatchObject([
      {
        text: expect.stringContaining(
          'Crash on turn 5 (numTurn 2), as player 0 against MasonIA.\nReferenceError',
        ),
        match: { seat: 0, record: { opening: 4, reason: 'crash' } },
      },
    ]);
  });

  test('cuts its further matches short for a strategy that thinks hard', async () => {
    const source = doing(
      `${thinking(40)} if (state.history.some((move) => move[0] === 'b') && state.numTurn > 9) throw 1;`,
    );
    const settings = makeMatchSettings(game.game, { moveMs: 60 });
    expect(
      await checkStrategy(
        sandbox,
        game,
        { ...CONTEST_DEFAULTS, ...settings },
        compileStrategy(fileOf(source)),
      ),
    ).toMatchObject({
      accepted: true,
      warnings: [],
    });
  });

  test('tries the second seat too, and names the turn and the reason', async () => {
    const { accepted, message } = await check(
      runner(0, 'if (state.idInParty === 1 && state.numTurn === 2) return "d,0,0";'),
    );
    expect(accepted).toBe(false);
    expect(message).toContain(
      'Illegal move on turn 6 (numTurn 2), as player 1 against DumbIA.\nd,0,0: that cell is not next to the pawn at 9,8',
    );
  });
});
