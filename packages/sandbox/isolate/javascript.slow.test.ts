// What students already know of JavaScript must work in the judge, and the editor must offer just that.
import { format } from 'node:util';
import ts from '@typescript/old';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { commonTypes, javaScriptTypes, STRATEGY_OPTIONS } from '#games/types.ts';
import { doing } from '../../../test/support/strategies.ts';
import { contender, table } from '../../../test/support/table.ts';
import { formatLine } from './format.ts';

const { play } = table();
const logOf = async (body, top) => {
  const { logs, detail } = await play(doing(body, top), { maxTurns: 1 });
  return logs[0] + detail;
};

describe("the web's globals", () => {
  test.each([
    `(() => { const a = { m: new Map([[1, new Set([2])]]), u: Uint8Array.of(3), d: new Date(4) }; a.a = a;
      const b = structuredClone(a); return [b.a === b, b.m !== a.m, [...b.m.get(1)], b.u[0], b.d.getTime()]; })()`,
    '(() => { try { structuredClone(() => 0); } catch (error) { return error.name; } })()',
    '[btoa("é!"), atob("6SE=")]',
    '[...new TextEncoder().encode("é😀"), new TextDecoder().decode(Uint8Array.of(195, 169, 255))]',
    'new URL("b?c=%C3%A9", "http://a/").searchParams.get("c") + new URLSearchParams({ d: "e f" })',
    'globalThis["structured" + "Clone"]([1])',
  ])('%s gives what it gives in Node', async (expression) => {
    const inNode = JSON.stringify(new Function(`return ${expression}`)());
    expect(await logOf(`console.log(JSON.stringify(${expression}));`)).toBe(`${inNode}\n`);
  });

  test('run on the clock and the memory of the strategy', async () => {
    expect(await play(doing('queueMicrotask(() => { for (;;) btoa("x"); });'))).toMatchObject({
      reason: 'timeout',
    });
    const hoard = doing('for (;;) kept.push(new TextEncoder().encode("x".repeat(1e7)));', 'const kept = [];');
    expect(await play(hoard, { moveMs: 10_000 })).toMatchObject({ reason: 'memory' });
  });

  test('draw their chance from the seed, and leave Math.random as it is until then', async () => {
    const dice = await contender(
      doing('console.log(crypto.randomUUID(), ...crypto.getRandomValues(new Uint16Array(2)));'),
    );
    const roll = async (seed) => (await play(dice, { seed, maxTurns: 1 })).logs[0];
    expect(await roll(1)).toMatch(
      /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12} \d+ \d+\n$/,
    );
    expect(await roll(1)).toBe(await roll(1));
    expect(await roll(2)).not.toBe(await roll(1));
    expect(await logOf('btoa(""); console.log(Math.random());')).toBe(
      await logOf('console.log(Math.random());'),
    );
  });
});

describe('the console', () => {
  test('fills placeholders as Node does', () => {
    const pattern = fc.string({
      unit: fc.constantFrom('%s', '%d', '%i', '%f', '%c', '%%', '%x', ' a', '% '),
    });
    const value = fc.constantFrom(0, 7, -2.5, 'word', '12px', '', true, null, undefined, Number.NaN);
    fc.assert(
      fc.property(pattern, fc.array(value), (text, values) => {
        expect(formatLine([text, ...values], 4096)).toBe(format(text, ...values));
      }),
    );
  });

  test('has groups, counters, timers, assertions and traces', async () => {
    const body = `console.group('search'); console.log('a\\nb'); console.groupEnd();
console.count(); console.count(); console.countReset(); console.count(); console.clear();
console.assert(true, 'unseen'); console.assert(false, 'turn %d', 0);
console.time('think'); console.timeEnd('think');
console.trace('here');`;
    expect((await logOf(body)).split('\n')).toEqual([
      ...['search', '  a', '  b', 'default: 1', 'default: 2', 'default: 1', 'Assertion failed: turn 0'],
      expect.stringMatching(/^think: [\d.]+ms$/),
      ...['Trace: here', '    at decidePlay (IATeam01.ts:7:9)', ''],
    ]);
  });
});

test("the editor's types name exactly the globals and the methods that an isolate has", async () => {
  const files = { ...(await commonTypes()), ...(await javaScriptTypes()) };
  const names = Object.keys(files).filter((name) => name.endsWith('.d.ts'));
  const { options } = ts.convertCompilerOptionsFromJson({ ...STRATEGY_OPTIONS, skipLibCheck: false }, '/');
  const program = ts.createProgram(names, options, {
    ...ts.createCompilerHost(options),
    getSourceFile: (name) => ts.createSourceFile(name, files[name], ts.ScriptTarget.Latest),
  });
  expect(ts.getPreEmitDiagnostics(program).map(({ messageText }) => messageText)).toEqual([]);
  const checker = program.getTypeChecker();
  const symbols = checker.getSymbolsInScope(
    program.getSourceFile('joute/javascript.d.ts'),
    ts.SymbolFlags.Value,
  );
  const membersOf = (type) =>
    checker
      .getPropertiesOfType(type)
      .map(({ name }) => name)
      .filter((name) => !name.startsWith('__@'));
  const offered = symbols.flatMap((symbol) => {
    const type = checker.getTypeOfSymbol(symbol);
    const prototype = type.getProperty('prototype');
    const inherited = prototype ? membersOf(checker.getTypeOfSymbol(prototype)) : [];
    return [
      ...(symbol.name === 'globalThis' ? [] : membersOf(type)).map((member) => [symbol.name, member]),
      // Some members belong to each instance, and not to its prototype.
      ...inherited
        .filter(
          (member) =>
            !/^(length|lastIndex|stack|cause|errors?|suppressed|arguments|caller|prototype|encoding|next|return|throw)$/.test(
              member,
            ),
        )
        .map((member) => [`${symbol.name}.prototype`, member]),
    ];
  });

  const top = `const offered = ${JSON.stringify(offered)}, typed = ${JSON.stringify(symbols.map(({ name }) => name))};`;
  const body = `console.log(
    typed.filter((name) => !(name in globalThis)),
    offered.filter(([owner, member]) => !(member in Object(eval(owner)))),
    Object.getOwnPropertyNames(globalThis).filter((name) => !typed.includes(name)));`;
  expect(await logOf(body, top)).toBe('[] [] []\n');
});
