// The rule: a strategy does what it does under Node or tsc, or else the upload check says what differs.
import { beforeAll, describe, expect, test } from 'vitest';
import { STRATEGY_OPTIONS } from '#games/types.ts';
import { layout } from '../../../../test/support/layouts.ts';
import { fileOf, table } from '../../../../test/support/table.ts';
import { underNode } from '../../../../test/support/under-node.ts';
import { zipOf } from '../../../../test/support/zips.ts';
import { compileProject, compileStrategy } from '../../compile.ts';
import { STATED } from '../../project/bounds.ts';
import { folderInMemory } from '../../project/folder.ts';
import { gatherNamed } from '../../project/named.ts';
import { withNeutralPaths } from '../../project/neutral.ts';
import { openProject } from '../../project/upload.ts';

const { play } = table();
const zipped = (files) => fileOf(zipOf(files), 'bot.zip');
const compile = (files) => compileStrategy(zipped(files));

async function inJudge(zip) {
  const strategy = await compileStrategy(zip);
  const { logs, detail } = await play({ name: 'Z', strategy }, { maxTurns: 1 });
  return { ...(detail === '' ? { log: logs[0] } : { error: detail }), warnings: strategy.warnings };
}

const showing = (values) =>
  `(state) => { console.log(JSON.stringify([${values}])); return state.legalMoves()[0]; }`;
const script = (top, values = '') => `${top}\nexports.decidePlay = ${showing(values)};`;
const esModule = (top, values = '') => `${top}\nexport const decidePlay = ${showing(values)};`;
const tsconfig = (compilerOptions) => JSON.stringify({ compilerOptions });
const STRICT = '(function () { return this === undefined; })()';
const THROWN = 'function thrown(run) { try { run(); } catch (error) { return error.code ?? error.name; } }';

const PROGRAMS = {
  'a sloppy script': {
    'IATeam01.js': script(
      `#!/usr/bin/env node\r\n${THROWN}
      total = 010; with ({ a: 2 }) var got = a;
      function twice(a, a) { return a; }
      function alias(a) { arguments[0] = 5; return a + arguments.callee.length; }
      var public = 1, let = 2, yield = 3; if (true) { function inner() { /* é */ return '\\101' + \`\${1}\\\\\`; } }
      eval('var made = 6'); Object.freeze(Math.PI).x = 1; var kept = delete got;
      <!-- an old comment
      var top = this === exports;`,
      `total, globalThis.total, global.total, got, twice(1, 2), alias(1), public + let + yield, inner(), String(inner), made, kept, top,
      ${STRICT}, thrown(() => missing), thrown(() => { Object.freeze({ a: 1 }).a = 2; }), 1 < 2 > (0), structuredClone([1])`,
    ),
  },
  'CommonJS files': {
    'IATeam01.js': `${THROWN}
      var umd = require('./umd'), a = require('./a'), again = module.require('./lib/../a.js');
      if (require.main === module) require('readline').createInterface(process.stdin);
      if (!module.parent) require('./cli'), require('fs');
      var first = require('./fresh'); delete require.cache[require.resolve('./fresh')];
      module.exports = { own: 7, decidePlay(state) { return (${showing(
        `this.own, umd, a, a === again, first === require('./fresh'), require('./lib'), require('./lib/'), require('./pkg'), require('./data'),
        require('./data.json') === require('./data'), __filename.slice(__dirname.length), require('#own/x'), require('./strict'), require('./both.js'),
        require('./esm.mjs').value, thrown(() => require('./fails')), thrown(() => require('./fails')), tries`,
      )})(state); } };`,
    'umd.js': `(function (root, factory) {
      if (typeof define === 'function' && define.amd) define(factory);
      else if (typeof exports === 'object') module.exports = factory(require); else root.Umd = factory();
    })(this, function (require) { return require('./lib/x'); });`,
    'a.js': "exports.early = 1; exports.b = require('./b'); exports.late = 2; return; exports.never = 3;",
    'b.js': "module.exports = Object.keys(require('./a'));",
    'cli.js': "import fs from 'fs';",
    'fresh.js': 'module.exports = {};',
    'fails.js': 'globalThis.tries = (globalThis.tries ?? 0) + 1; null.x;',
    'strict.js': `'use strict'; module.exports = ${STRICT};`,
    'lib.js': "module.exports = 'file';",
    'lib/index.js': "module.exports = 'folder';",
    'lib/x.js': "module.exports = 'x';",
    'both.js': "module.exports = 'js';",
    'both.ts': "module.exports = 'ts';",
    'pkg/package.json': '{ "main": "out/main" }',
    'pkg/out/main.js': "this.is = 'main';",
    'pkg/index.js': "this.is = 'index';",
    'data.json': '{ "__proto__": 1, "default": 2 }',
    'esm.mjs': `export const value = ${STRICT};`,
    'package.json': '{ "imports": { "#own/*": { "import": "./none.js", "require": "./lib/*.js" } } }',
  },
  'ES modules beside scripts': {
    'IATeam01.js': esModule(
      `import './effects.js'; import './umd.js'; import loose, { count, bump } from './loose.cjs'; import compiled from './old/compiled.js';
      import { King as Other, make } from 'bot/king'; import data from './data.json' with { type: 'json' };
      class King {} const late = await import('./late.js'), lateScript = await import('./loose.cjs'); bump();
      if (import.meta.main) process.exit();`,
      `${STRICT}, effects, Umd, loose, count, compiled, King.name, Other.name, new Other().constructor.name, make().name, late.default, late.data === data,
      lateScript.default === loose, typeof require, typeof module, typeof __dirname, import.meta.url.endsWith('/IATeam01.js'), global === globalThis`,
    ),
    'effects.js': `globalThis.effects = [${STRICT}, this === undefined];`,
    'umd.js': "if (typeof module === 'object') module.exports = 1; else globalThis.Umd = 2;",
    'loose.cjs': `exports.strict = ${STRICT}; exports.count = 0; exports.bump = () => exports.count++;`,
    'old/package.json': '{}',
    'old/compiled.js': 'exports.__esModule = true; exports.default = 1;',
    'king.js':
      'export class King { static all = [King]; } export function make() { const inner = () => 0; return inner; }',
    'late.js': "export { default as data } from './data.json' with { type: 'json' }; export default 3;",
    'data.json': '[1]',
    'package.json': '{ "name": "bot", "type": "module", "exports": { "./king": "./king.js" } }',
  },
  'types that load nothing': {
    'IATeam01.ts': esModule(
      `import { SIZE } from './config'; import { CENTRE } from './grid'; import { Shape, one } from './barrel';
      import { Far } from './ambient'; import { Readable } from 'node:stream'; import type { X } from './gone'; let stream: Readable, shape: Shape;`,
      'SIZE, CENTRE, one, Far.Away',
    ),
    'config.ts':
      "import { Grid, Side } from './grid';\nexport const SIZE = Side.South; export type Options = { grid: Grid };",
    'grid.ts':
      "import { SIZE } from './config';\nexport type Grid = number[];\nexport const enum Side { North = 2, South }\nexport const CENTRE = SIZE * 2;",
    'barrel.ts':
      "import { Other } from './loud'; export { Other, Other as Again }; export { Shape } from './loud'; export default Other; export const one = 1;",
    'loud.ts': "console.log('loaded'); export interface Shape {} export type Other = 1;",
    'ambient.d.ts': 'export declare const enum Far { Away = 9 }',
  },
  'names that are read too early': {
    'IATeam01.js': esModule(
      `import { early } from './early.js'; ${THROWN}
      const text = \`\n\u2028é😀\`, seen = thrown(() => late); const late = 1;`,
      'early, seen, late, text.length',
    ),
    'early.js': `${THROWN}
      export const early = [() => late, () => count, () => part, () => Piece, () => old].map(thrown);
      export const late = 2; let count = 0; const { part } = { part: 3 }; export class Piece {} var old = count++;`,
  },
  'a name that a circle of imports reads too early, through a call': {
    'IATeam01.js': esModule("import './a.js'; import { half } from './b.js';", 'half'),
    'a.js': "import './b.js'; export const size = 8;",
    'b.js': `import { size } from './a.js'; ${THROWN} export const half = thrown(() => size / 2);`,
  },
  'assignments to constants, which throw only if they run': {
    'IATeam01.js': esModule(
      `import { count } from './a.js'; ${THROWN} const n = 1, { part = 2 } = {};
      function inner() { for (const each of [1]) each += 1; }`,
      '[() => { n = 2; }, () => count++, () => ({ part } = {}), inner].map(thrown), n, count, part',
    ),
    'a.js': 'export let count = 0;',
  },
  'const enums through another file, and in a circle': {
    'IATeam01.ts': esModule(
      "import { Side, Wind } from './barrel'; import { first } from './a';",
      'Side.South, Wind.North, first()',
    ),
    'barrel.ts': "export * from './side'; export { Side as Wind } from './side';",
    'side.ts': "console.log('loaded');\nexport const enum Side { North = 2, South }",
    'a.ts':
      "import { ALL } from './b';\nexport const enum Kind { Wall = 5 }\nexport const first = () => ALL[0];",
    'b.ts': "import { Kind, first } from './a'; export const ALL = [Kind.Wall], again = () => first();",
    'tsconfig.json': tsconfig({ module: 'commonjs' }),
  },
  'the whole of a JSON file, after tsc': {
    'IATeam01.ts': esModule(
      "import * as book from './book.json'; import * as all from './weights.json'; import weights from './weights.json'; weights.wall = 5;",
      'book[1], book.length, all.wall',
    ),
    'book.json': '[3, 4]',
    'weights.json': '{ "wall": 1 }',
    'tsconfig.json': tsconfig({ module: 'commonjs' }),
  },
  verbatimModuleSyntax: {
    'IATeam01.ts': esModule("import { type A } from './a'; import type { B } from './b';"),
    'a.ts': "console.log('a'); export type A = 1;",
    'b.ts': "console.log('b'); export type B = 1;",
    'tsconfig.json': tsconfig({ verbatimModuleSyntax: true, module: 'esnext' }),
  },
  'old decorators, old fields and paths, in CommonJS': {
    'src/IATeam01.ts': esModule(
      `import { a } from '@lib/a'; import { b } from 'lib/b'; import { a as exact } from 'exact';
      import compiled from './compiled.js'; import './plain'; import whole = require('./whole');
      import Loud = require('./loud'); let loud: Loud;
      const double = (_: any, __: string, it: any) => { const old = it.value; it.value = () => 2 * old(); };
      const seen = (target: any, key?: string, at?: number) => console.log(String(target.name), String(key), typeof at);
      @seen class Plan { cell = this.half * 2; static self = Plan; constructor(@seen private half: number) {} @double size() { return 4; } }`,
      'a, b, exact, whole, compiled, new Plan(2).cell, new Plan(2).size(), Plan.name, typeof require, typeof module',
    ),
    'src/loud.ts': "console.log('loaded'); class Loud {} export = Loud;",
    'src/lib/a.ts': 'export const a = 1;',
    'src/lib/b/index.ts': 'export const b = 2;',
    'src/whole.ts': `import { a } from './lib/a'; export = { a, strict: ${STRICT} };`,
    'src/compiled.js': 'exports.__esModule = true; exports.default = 1;',
    'src/plain.ts': `console.log(String(${STRICT}));`,
    'tsconfig.json':
      '\uFEFF// ours\n{ "extends": ["./a/one.json", "./two"], "compilerOptions": { "target": "es2019", }, }',
    'a/one.json': tsconfig({
      target: 'esnext',
      baseUrl: '../src',
      paths: { '@*': ['no/*'], '@lib/*': ['no/*', 'lib/*'], exact: ['lib/a.ts'] },
    }),
    'two.json': tsconfig({ module: 'CommonJS', experimentalDecorators: true }),
  },
  'new decorators, and a script that tsc leaves sloppy': {
    'IATeam01.ts': esModule(
      `import './plain';
      const named = (method: any, context: any) => () => context.name + method();
      class Plan { @named size() { return 4; } accessor cell = 1; }`,
      'new Plan().size(), new Plan().cell',
    ),
    'plain.ts': `const n: number = 1; console.log(String(${STRICT}));`,
    'tsconfig.json': tsconfig({ target: 'es2022', module: 'commonjs', alwaysStrict: false }),
  },
};

const FIRST_SEED = Number(process.env.JOUTE_FUZZ_SEED ?? 1);
const SEEDS = Array.from({ length: Number(process.env.JOUTE_FUZZ_CASES ?? 12) }, (_, at) => FIRST_SEED + at);
const CASES = [
  ...Object.entries(PROGRAMS).map(([name, files]) => ({ name, home: files, sent: files })),
  ...SEEDS.map((seed) => ({ name: `layout ${seed}`, ...layout(seed) })),
];

describe('as under Node', () => {
  let atHome: { log?: string; error?: string }[];
  beforeAll(async () => {
    atHome = await underNode(CASES.map(({ home }) => home));
  }, 600_000);

  test.for(CASES.map((each, index) => ({ ...each, index })))(
    '$name',
    async ({ name, sent, index }, { skip }) => {
      // A made-up circle of imports may be one that Node refuses.
      skip(!(name in PROGRAMS) && /CYCLE|cycle|before initialization/.test(atHome[index].error ?? ''));
      expect(atHome[index].error).toBeUndefined();
      expect(await inJudge(zipped(sent))).toEqual({ ...atHome[index], warnings: [] });
    },
  );

  test.each(['ES modules beside scripts', 'old decorators, old fields and paths, in CommonJS'])(
    'and still so once its paths are made neutral: %s',
    async (name) => {
      const index = CASES.findIndex((each) => each.name === name);
      const zip = zipped(CASES[index].sent);
      // The entry's own name is the one thing that the program prints of its paths.
      const { bytes } = await withNeutralPaths(zip, await openProject(zip), {
        entryStem: 'IATeam01',
        personal: [],
      });
      expect(await inJudge(fileOf(bytes, 'bot.zip'))).toEqual({ ...atHome[index], warnings: [] });
    },
  );
});

test.each([
  ["try { book = require('fs'); } catch {}", /^IATeam01.js:1:14 .*may hide that. you cannot import "fs"/],
  ["function f() { return require('./gone'); } try { f(); } catch {}", /may hide that.*has no such file/],
  ["try { require('./' + name); } catch {}", /if it runs.*only a path in quotes/],
  ["const level = (name) => require('./' + name);", /^IATeam01.js:1:25 .*only a path in quotes/],
  ["const load = require; try { load('./broken'); } catch {}", /only a path in quotes/],
  ["const isNode = 'process' in globalThis;", /asks whether "process" exists/],
  ['const { Buffer: Bytes } = global;', /asks whether "Buffer" exists/],
  ["try { require('./broken'); } catch {}", /may hide that. broken.js:1:\d+ .*syntax error/],
  ["import('node:fs').then(() => 0);", /may hide that. you cannot import "node:fs"/],
  ['try { process.hrtime(); process.hrtime(); } catch {}', /may hide that. Node has "process"/],
  ['(async () => setTimeout(f))();', /may hide that. Node has "setTimeout"/],
  ["if (typeof process !== 'undefined') book = require('fs');", /asks whether "process" exists/],
  ['const big = globalThis.Buffer;', /asks whether "Buffer" exists/],
  [
    "function decidePlay() {} if (typeof module === 'object') process.exit();",
    /asks whether "module" exists/,
  ],
])('the check says what differs in: %s', async (top, warning) => {
  const entry = top.includes('decidePlay') ? top : script(top);
  const { warnings } = await compile({ 'IATeam01.js': entry, 'broken.js': 'let = ;' });
  expect(warnings).toEqual([expect.stringMatching(warning)]);
});

test.each([
  [{ 'tsconfig.json': '{ "a": ' }, /tsconfig.json is not valid JSON/],
  [{ 'tsconfig.json': '{ "extends": ["./tsconfig", "@tsconfig/node20"] }' }, /builds on "@tsconfig\/node20"/],
  [
    { 'a.ts': "import { size } from './IATeam01'; export const half = size / 2;" },
    /^a.ts:1:56 .*"size" has no value yet/,
  ],
  [
    {
      'a.ts': "globalThis.depth = 3;\nimport './b';",
      'b.ts': '',
      'tsconfig.json': tsconfig({ module: 'commonjs' }),
    },
    /^a.ts:2:1 .*before the code above it/,
  ],
  [
    {
      'a.ts': "Reflect.getMetadata('design:type');",
      'tsconfig.json': tsconfig({ emitDecoratorMetadata: true }),
    },
    /ignores emitDecoratorMetadata/,
  ],
  [
    {
      'a.ts': "import * as all from './b'; const { wall } = all; all.rush();\nObject.values(all);",
      'b.ts': 'export const wall = 1, rush = () => 2;',
      'tsconfig.json': tsconfig({ module: 'commonjs' }),
    },
    /^a.ts:2:15 .*"all" in different orders/,
  ],
  [
    {
      'a.ts': "import { LAST } from './b';\nenum Kind { Wall = LAST, Rush }",
      'b.ts': 'export const LAST = 3;',
    },
    /^a.ts:2:\d+ .*"Rush" is undefined here/,
  ],
  [{ 'a.ts': "export const size = 2, found = eval('size');" }, /eval may find the variables of another file/],
  [
    {
      'a.ts': 'export const a = 1;\nmodule.exports = { a: 2 };',
      'tsconfig.json': tsconfig({ module: 'commonjs' }),
    },
    /^a.ts:2:1 .*ignores module.exports/,
  ],
])('the check says what differs in %j', async (files, warning) => {
  const { warnings } = await compile({
    'IATeam01.ts': esModule("import './a'; export const size = 1;"),
    'a.ts': '',
    ...files,
  });
  expect(warnings).toEqual([expect.stringMatching(warning)]);
});

test("a require that runs throws, and the stack names the team's own files and lines", async () => {
  const { error } = await inJudge(
    zipped({
      'IATeam01.ts': "import { typed } from './typed';\nexport function decidePlay() {\n  typed();\n}",
      'typed.ts':
        "type A = 1;\nexports.typed = function typed(): A {\n  return require('./lib/é plain').run();\n};",
      'lib/é plain.js': "// a\r\n\r\nexports.run = () => [1].map(function () { require('fs'); });",
    }),
  );
  expect(error).toMatch(/^Error: you cannot import "fs"/);
  expect(error.match(/\(.*\)/g)).toEqual([
    '(lib/é plain.js:3:43)',
    '(lib/é plain.js:3:25)',
    '(typed.ts:3:35)',
    '(IATeam01.ts:3:3)',
  ]);
});

test('an assignment to a constant is shown at its line, in a project of several files', async () => {
  const files = { 'IATeam01.ts': esModule("import './a';"), 'a.ts': 'export const n = 1;\n\nn = 2;' };
  expect((await inJudge(zipped(files))).error).toMatch(
    /^TypeError: Assignment to constant variable.\s+at a.ts:3:\d+$/,
  );
});

test('a require that is never reached, and that no try could hide, is not spoken of', async () => {
  const files = {
    'IATeam01.js': script("function save() { require('fs'); require('./gone'); process.exit(); }"),
  };
  expect(await inJudge(zipped(files))).toEqual({ log: '[]\n', warnings: [] });
});

test('a file that an earlier release stored under two spellings is one module', async () => {
  const [entry, book] = [
    esModule("import { book } from './Book'; import './fill';", 'book'),
    'export const book = [];',
  ];
  const texts = {
    'IATeam01.ts': entry,
    'Book.ts': book,
    'fill.ts': "import { book } from './book'; book.push(4);",
    'book.ts': book,
  };
  const files = new Map(Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)]));
  const strategy = await compileProject({ language: 'typescript', entry: 'IATeam01.ts', files });
  expect((await play({ name: 'Z', strategy }, { maxTurns: 1 })).logs).toEqual(['[[4]]\n']);
});

test("a script can require Joute's search and a binary file", async () => {
  const top = "var search = require('joute/search'), net = require('./net.bin');";
  const strategy = await compile({ 'IATeam01.js': script(top, 'search.WIN, [...net]'), 'net.bin': '\0\x01' });
  const { logs } = await play({ name: 'Z', strategy }, { maxTurns: 1 });
  expect([strategy.importsSearch, logs]).toEqual([true, [`[${1e15},[0,1]]\n`]]);
});

describe('around an entry', () => {
  async function gathered(texts) {
    const files = new Map(Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)]));
    const [[entry, bytes]] = files;
    return [...(await gatherNamed(entry, bytes, folderInMemory(files), STATED)).files.keys()].sort();
  }

  test('aliases are followed, and the settings come too', async () => {
    const files = PROGRAMS['old decorators, old fields and paths, in CommonJS'];
    expect(await gathered({ ...files, 'src/old.ts': '' })).toEqual(Object.keys(files).sort());
  });

  test("settings that change nothing, such as the kit's, are left", async () => {
    const settings = { 'tsconfig.json': tsconfig(STRATEGY_OPTIONS), 'package.json': '{ "type": "module" }' };
    expect(await gathered({ 'a.ts': esModule("import { WIN } from 'joute/search';"), ...settings })).toEqual([
      'a.ts',
    ]);
  });
});

test('the used files are those that run, give types or give settings', async () => {
  const { usedFiles } = await compile({
    ...PROGRAMS['types that load nothing'],
    'old.ts': '',
    'tsconfig.json': '',
  });
  expect(usedFiles.toSorted()).toEqual(
    [...Object.keys(PROGRAMS['types that load nothing']), 'tsconfig.json'].sort(),
  );
});
