import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { CONTEST_DEFAULTS, makeMatchSettings } from '#core/match/settings.ts';
import { checkStrategy } from '#sandbox/check.ts';
import { compileStrategy } from '#sandbox/compile.ts';
import { houseStrategy } from '#sandbox/house.ts';
import { Sandbox } from '#sandbox/sandbox.ts';
import { loadGames } from './load.ts';
import { pythonStub } from './python-stub.ts';
import { readStarter } from './starter.ts';
import { strategyTypes } from './types.ts';

const games = await loadGames(['examples/maze', 'examples/dilemma']);
const sandbox = new Sandbox({ jobs: 1 });
afterAll(() => sandbox.close());
const compile = (source) => compileStrategy({ fileName: 'a.py', bytes: Buffer.from(source) });

/** The strategy has the first seat. */
async function amongRandom(game, { seats }, strategy) {
  const rival = { name: 'b', strategy: await houseStrategy(game, 'random') };
  return [{ name: 'a', strategy }, ...Array(seats - 1).fill(rival)];
}

test.each([...games.keys()])(
  "%s's Python starter passes the check, and its stub has the real names",
  async (id) => {
    const game = games.get(id);
    const settings = { ...makeMatchSettings(game.game, { maxTurns: 12 }), languages: ['python'] };
    const starter = compile(await readStarter(game, 'python', 'fr'));
    expect(await checkStrategy(sandbox, game, { ...CONTEST_DEFAULTS, ...settings }, starter)).toMatchObject({
      accepted: true,
      warnings: [],
    });

    const strategy = await compile(`import ast
stub = ast.parse(${JSON.stringify(await pythonStub(await strategyTypes(game, 'fr')))})
declared = {each.name: {member.name for member in each.body} for each in stub.body if isinstance(each, ast.ClassDef)}
def decide_play(state):
    real = lambda value: {name for name in (vars(value) if isinstance(value, dict) else dir(value)) if name[0] != "_"}
    print(sorted(declared["State"] ^ real(state)), sorted(declared["Board"] ^ real(state.board)), "Any" in ast.unparse(stub.body[1:]))
    return state.legal_moves()[0]`);
    const { logs, detail } = await sandbox.play(game, await amongRandom(game, settings, strategy), {
      settings: { ...settings, maxTurns: 1 },
      seed: 1,
      secret: '0'.repeat(32),
    });
    expect(logs[0], detail).toBe("['to_json'] [] False\n");
  },
);

test.each([...games.keys()])(
  'in %s, equal states and boards are equal, as keys and as copies',
  async (id) => {
    const game = games.get(id);
    const settings = makeMatchSettings(game.game, { maxTurns: 4, moveMs: 10_000 });
    const strategy = await compile(`import copy, pickle
def same(a, b):
    assert a == b and not a != b and len({a, b}) == 1 and repr(a) == repr(b), (a, b)
def decide_play(state):
    nexts = [state.play(move) for move in state.legal_moves()]
    assert len({state, *nexts}) == 1 + len(nexts) and state != state.board and state.board != None
    for each in state, nexts[-1]:
        for copied in copy.copy(each), copy.deepcopy(each), pickle.loads(pickle.dumps(each)):
            same(each, copied)
            same(each.board, copied.board)
            assert (copied.legal_moves(), copied.to_move, copied.history) == (each.legal_moves(), each.to_move, each.history)
        same(each.board, pickle.loads(pickle.dumps(each.board)))
    last = state
    while last.outcome() is None: last = last.play(last.legal_moves()[0])
    same(last.outcome(), copy.deepcopy(last.outcome()))
    print(last.board != state.board, repr(last.board) != repr(state.board))
    return state.legal_moves()[0]`);
    const seats = await amongRandom(game, settings, strategy);
    const { logs, detail } = await sandbox.play(game, seats, { settings, seed: 1, secret: '0'.repeat(32) });
    expect([detail, logs[0]]).toEqual(['', 'True True\n']);
  },
);

test('two orders of the same moves give equal boards, and a state equals the one that was foreseen', async () => {
  const game = games.get('chess');
  const strategy = await compile(`import functools
foreseen = set()
def decide_play(state):
    if state.num_turn == 0:
        a, b = [functools.reduce(type(state).play, moves.split(), state) for moves in ['g1f3 g8f6 b1c3', 'b1c3 g8f6 g1f3']]
        print(a == b, len({a.board, b.board}))
    else: print(state in foreseen)
    after = state.play(state.legal_moves()[0])
    foreseen.update(map(after.play, after.legal_moves()))
    return state.legal_moves()[0]`);
  const settings = makeMatchSettings(game.game, { maxTurns: 4, moveMs: 10_000 });
  const { logs, detail } = await sandbox.play(game, await amongRandom(game, settings, strategy), {
    settings,
    seed: 1,
  });
  expect([detail, logs[0], logs[2]]).toEqual(['', 'False 1\n', 'True\n']);
});

test("the guide's Python plays, and its search finds a win", async () => {
  const game = games.get('tictactoe');
  const blocks = [...readFileSync('docs/teams/strategy-python.md', 'utf8').matchAll(/```python\n(.*?)```/gs)];
  const contenders = await Promise.all(
    blocks.toReversed().map(async ([, code]) => ({ name: 'a', strategy: await compile(code) })),
  );
  const plan = { settings: makeMatchSettings(game.game), seed: 1, opening: ['4', '1'] };
  expect(await sandbox.play(game, contenders, plan)).toMatchObject({ winner: 0, reason: 'line' });
});
