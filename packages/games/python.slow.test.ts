import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { CONTEST_DEFAULTS, makeMatchSettings } from '#core/match/settings.ts';
import { checkStrategy } from '#sandbox/check.ts';
import { compileStrategy } from '#sandbox/compile.ts';
import { Sandbox } from '#sandbox/sandbox.ts';
import { loadGames } from './load.ts';
import { pythonStub } from './python-stub.ts';
import { readStarter } from './starter.ts';
import { strategyTypes } from './types.ts';

const games = await loadGames(['examples/maze', 'examples/dilemma']);
const sandbox = new Sandbox({ jobs: 1 });
afterAll(() => sandbox.close());
const compile = (source) => compileStrategy({ fileName: 'a.py', bytes: Buffer.from(source) });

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
    const seats = Array(settings.seats).fill({ name: 'a', strategy });
    const { logs, detail } = await sandbox.play(game, seats, {
      settings: { ...settings, maxTurns: 1 },
      seed: 1,
      secret: '0'.repeat(32),
    });
    expect(logs[0], detail).toBe("['to_json'] [] False\n");
  },
);

test("the guide's Python plays, and its search finds a win", async () => {
  const game = games.get('tictactoe');
  const blocks = [...readFileSync('docs/teams/strategy-python.md', 'utf8').matchAll(/```python\n(.*?)```/gs)];
  const contenders = await Promise.all(
    blocks.toReversed().map(async ([, code]) => ({ name: 'a', strategy: await compile(code) })),
  );
  const plan = { settings: makeMatchSettings(game.game), seed: 1, opening: ['4', '1'] };
  expect(await sandbox.play(game, contenders, plan)).toMatchObject({ winner: 0, reason: 'line' });
});
