// Runs rules that came from a file, such as an archive's, where they can reach nothing. Only JSON goes in and out.
// The process must have been started with --no-node-snapshot, as isolated-vm requires.
import ivm from 'isolated-vm';
import { InputError, messageOf } from '#core/errors.ts';
import type { Game, Random, Rules } from '#core/game/game.ts';
import { LIMITS } from '#core/limits.ts';

const METHODS = [
  'start',
  'toMove',
  'legalMoves',
  'play',
  'playAll',
  'outcome',
  'scores',
  'ranks',
  'forfeit',
  'drawn',
  'isLevel',
  'pass',
];
const OF_SECRETS = ['view', 'sample', 'isTold'];
const CALL_MS = 10_000;

/** In the isolate, it calls the member of the rules at `path`. With no arguments, it gives its value, or "function". */
const BRIDGE = `(game) => {
  const made = new Map();
  return (request, random) => {
    const { choice, path, values } = JSON.parse(request);
    if (choice === undefined) return JSON.stringify(game);
    if (!made.has(choice)) made.set(choice, game.rules(...JSON.parse(choice)));
    const owner = path.length > 1 ? made.get(choice)[path[0]] : made.get(choice);
    const member = owner?.[path.at(-1)];
    if (values === undefined) return JSON.stringify(typeof member === 'function' ? 'function' : member ?? null);
    return JSON.stringify(member.apply(owner, random ? [...values, random] : values) ?? null);
  };
}`;

export function confineGame(script: string): Game {
  const context = new ivm.Isolate({ memoryLimit: LIMITS.heapMb }).createContextSync();
  const guarded = <Value>(run: () => Value): Value => {
    try {
      return run();
    } catch (error) {
      throw new InputError(`Its rules fail: ${messageOf(error)}`);
    }
  };
  const bridge = guarded(() =>
    context.evalSync(`(${BRIDGE})(${script})`, { reference: true, timeout: CALL_MS }),
  );
  const ask = (request: object, random?: Random): unknown =>
    guarded(() =>
      JSON.parse(
        String(
          bridge.applySync(undefined, [JSON.stringify(request), random && new ivm.Callback(random)], {
            timeout: CALL_MS,
          }),
        ),
      ),
    );

  function membersOf(choice: string, names: string[], within: string[] = []): object {
    const members = names.map((name) => {
      const path = [...within, name];
      const call = (...values: unknown[]): unknown => {
        const random = typeof values.at(-1) === 'function' ? (values.pop() as Random) : undefined;
        return ask({ choice, path, values }, random);
      };
      const value = ask({ choice, path });
      return [name, value === 'function' ? call : value];
    });
    return Object.fromEntries(members.filter(([, value]) => value !== null));
  }
  return {
    ...(ask({}) as Game),
    rules(...chosen) {
      const choice = JSON.stringify(chosen);
      const secrets = membersOf(choice, OF_SECRETS, ['secrets']);
      return { ...membersOf(choice, METHODS), ...('view' in secrets && { secrets }) } as Rules;
    },
  };
}
