import { join } from 'node:path';
import { expect, test } from 'vitest';
import { InputError } from '#core/errors.ts';
import { scratch } from '../../test/support/scratch.ts';
import { doing } from '../../test/support/strategies.ts';
import { fileOf } from '../../test/support/table.ts';
import { compileStrategy } from './compile.ts';

const compile = (source, fileName) => compileStrategy(fileOf(source, fileName));

test.each([
  [
    'a syntax error',
    'const a = 1;\nconst é = "é" +;\n',
    'IATeam01.ts:2:16 (line 2, column 16): syntax error: Unexpected ";"',
  ],
  ['a bad regular expression', doing('/(/.test("");'), /:3:3 .*Invalid regular expression/],
  [
    'a missing brace',
    'export function decidePlay() {\n  if (1) {\n}\n',
    'Is a closing brace or bracket missing?',
  ],
  ['a missing bracket', 'const a = [f(1)\n', 'Is a closing brace or bracket missing?'],
  ['code fences', `\n\`\`\`ts\n${doing('')}\n\`\`\`\n`, 'begins with a Markdown code fence'],
  ['an empty file', ' \n', 'IATeam01.ts is empty'],
  ['a zip', 'PK\x03\x04\x14\0', 'is a zip archive'],
  ['a binary file', '\x7fELF\0\0', 'is not a UTF-8 text file'],
  [
    'Java',
    'public class IATeam01 extends IA {\n public String decidePlay(State s) { return ""; }\n}',
    'looks like Java',
  ],
  ['Python', 'def decide_play(state):\n    return "a"\n', 'looks like Python'],
  ['no decidePlay', 'export const a = 1;', 'has no function decidePlay'],
  ['a decidePlay that is no function', 'export const decidePlay = "i,0,4";', 'decidePlay must be a function'],
  [
    'a misspelt decidePlay',
    '\nexport function decideplay() {}',
    /:2:8 .*there is "decideplay". Spell it exactly decidePlay/,
  ],
  ['an async decidePlay', 'export async function decidePlay() {}', 'must not be async'],
  ['an async arrow', 'const f = async () => "";\nexport { f as decidePlay };', 'must not be async'],
  ['a method', 'export default class Bot { decidePlay() {} }', 'must be a function at the top level'],
  [
    'an import',
    doing('readFileSync("x");', 'import { readFileSync } from "node:fs";'),
    /:1:1 .*cannot import "node:fs"/,
  ],
  ['an import for its effects', doing('', 'import "lodash";'), 'cannot import "lodash"'],
  ['our module by its path', doing('', 'export * from "./joute/search";'), 'Write "joute/search" instead'],
  ['a file beside it', doing('', 'export * from "./helper.ts";'), 'cannot import "./helper.ts"'],
  [
    'a type used as a value',
    doing('new Board();', 'import { Board } from "joute/walle";'),
    'gives only types',
  ],
  ['Windows-1252 in a string', Buffer.from(doing('console.log("été");'), 'latin1'), /line 3.*Windows-1252/],
  ['Windows-1252 in a name', Buffer.from(doing('const côté = 1;'), 'latin1'), /line 3.*Windows-1252/],
  ['one byte too many', doing('').padEnd(2 ** 20 + 1), 'at most 1 MB'],
])('%s is refused, with the cause', async (_, source, message) => {
  const refusal = compile(source);
  await expect(refusal).rejects.toThrow(message);
  await expect(refusal).rejects.toBeInstanceOf(InputError);
});

const CLEAN = `// Stratégie de l'équipe\n${doing('console.log(`côté\nà`);')}`;
test.each([
  ['a byte-order mark', `\uFEFF${CLEAN}`],
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le').swap16()],
  ['Windows-1252 in a comment', Buffer.concat([Buffer.from('// é\n', 'latin1'), Buffer.from(CLEAN)])],
  ['a type error', `${CLEAN}\ntype Wrong = Missing<1>;`],
  [
    'exactly the size limit',
    Buffer.concat([Buffer.from(CLEAN)], 2 ** 20).fill(' ', Buffer.byteLength(CLEAN)),
  ],
])('a file with %s compiles to the same code', async (_, source) => {
  expect((await compile(source, 'IATeam06 (1).TS')).code).toBe((await compile(CLEAN)).code);
});

test('a file that an upload names is never read', async () => {
  const map = {
    version: 3,
    sources: ['SECRET.ts'],
    sourcesContent: ['SECRET'],
    names: ['SECRET'],
    mappings: 'AAAAA;AACA;AACA',
  };
  const path = join(scratch({ 'a.map': JSON.stringify(map) }), 'a.map');
  const compiled = await compile(
    `/// <reference path="${path}" />\n${doing('')}\n//# sourceMappingURL=${path}`,
  );
  expect(JSON.stringify(compiled)).not.toContain('SECRET');
});

test.each([
  ['export default () => ""; function decidePlay() {}', [/judge calls it and never decidePlay/]],
  ['export default () => ""; export function decidePlay() {}', [/judge calls decidePlay/]],
  ['export default function decidePlay() {}', []],
  ['function decidePlay() {} const mine = decidePlay; export default mine;', []],
  ['export function decidePlay() {} export default decidePlay;', []],
  ['const team = {}; export default team; function decidePlay() {}', []],
])('%s is warned of %j', async (source, warnings) => {
  expect((await compile(source)).warnings).toEqual(warnings.map((each) => expect.stringMatching(each)));
});

test('files that are compiled at once, or after a refusal, each get their own code', async () => {
  for (const round of [1, 2]) {
    await expect(compile('const a = ;')).rejects.toThrow('syntax error');
    const marks = ['a', 'b'].map((letter) => `mark-${letter}${round}`);
    const compiled = await Promise.all(marks.map((mark) => compile(doing(`console.log('${mark}');`))));
    expect(compiled.map(({ code }) => code.match(/mark-\w+/g))).toEqual(marks.map((mark) => [mark]));
  }
});
