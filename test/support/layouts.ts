// Makes up projects. Each file prints when it runs, whether it is strict, and what it got from the others.
import { posix } from 'node:path';
import { seededRandom } from '#core/random.ts';

const FOLDERS = ['', 'src/', 'src/lib/', 'Données/', 'other/'];
const STRICT = '(function () { return this === undefined; })()';

/** `home` is the project as Linux needs it. `sent` may spell its paths as only Windows or macOS would allow. */
export function layout(seed) {
  const random = seededRandom(seed, 0);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const maybe = (odds = 0.5) => random() < odds;
  const isTyped = maybe();
  const type = pick([undefined, undefined, 'module']);
  const tscModule = pick(type ? ['esnext', 'nodenext'] : ['commonjs', 'nodenext', 'esnext']);
  const hasAliases = isTyped && maybe();

  const files = Array.from({ length: 2 + Math.floor(random() * 5) }, (_, index) => {
    const kind = isTyped && (index === 0 || maybe(0.8)) ? 'ts' : pick(isTyped ? ['cjs'] : ['cjs', 'esm']);
    const plain = kind === 'cjs' ? (type ? [] : ['.js', '.js']) : ['.js'];
    const extension = kind === 'ts' ? '.ts' : pick([...plain, kind === 'cjs' ? '.cjs' : '.mjs']);
    const stem = index === 0 ? 'IATeam01' : pick([`part${index}`, `Pièce${index}`, `dir${index}/index`]);
    return { index, kind, path: pick(FOLDERS) + stem + extension, needs: [] };
  });
  for (const file of files.slice(1))
    pick(files.slice(0, file.index).filter((each) => each.kind === 'ts' || file.kind !== 'ts')).needs.push(
      file,
    );
  for (const file of files)
    for (const other of files.slice(1))
      if (other !== file && !file.needs.includes(other) && maybe(0.25))
        if (other.index > file.index ? file.kind === 'ts' || other.kind !== 'ts' : other.kind === file.kind)
          file.needs.push(other);

  /** The two spellings stand between guillemets. */
  function specifier(from, to) {
    const isAliased = hasAliases && from.kind === 'ts' && maybe();
    let path = isAliased ? `@/${to.path}` : `./${posix.relative(posix.dirname(from.path), to.path)}`;
    if (!isAliased && maybe(0.2)) path = path.replace('./', './nowhere/../');
    if (from.kind !== 'esm' && !(from.kind === 'ts' && type && tscModule === 'nodenext') && maybe())
      path = path.replace(maybe() ? /(\/index)?\.[jt]s$/ : /\.[jt]s$/, '');
    path = path.replace(/\.ts$/, '.js');
    const loose = pick([path, path, path.toLowerCase(), path.normalize('NFD')]);
    return `'«${path}|${loose}»'`;
  }

  function source(file) {
    const { index, kind, needs } = file;
    const [head, reads, later] = [[], [], []];
    for (const other of needs) {
      const [from, n] = [specifier(file, other), other.index];
      const isBack = n < index;
      if (kind === 'cjs') {
        head.push(`var m${n} = require(${from});`);
        reads.push(`typeof m${n}.bump`, `m${n}.count`);
        later.push(`m${n}.bump()`, `m${n}.count`);
        continue;
      }
      const forms = [
        'named',
        'namespace',
        'effects',
        'default',
        ...(other.kind === 'ts' ? ['type', 'type', 'passed', 'enum', 'unused'] : []),
      ];
      const form = pick(forms);
      const [statement, ...values] = {
        named: [`import { bump as b${n}, count as c${n} } from ${from};`, `b${n}()`, `c${n}`],
        namespace: [`import * as m${n} from ${from};`, `m${n}.bump()`, `m${n}.count`],
        effects: [`import ${from};`],
        default: [
          `import d${n} from ${from};`,
          `typeof d${n}`,
          `new (d${n}.Piece ?? d${n})().constructor.name`,
        ],
        type: [`import { Shape as S${n} } from ${from}; let s${n}: S${n};`],
        passed: [`export { Shape as Shape${n} } from ${from};`],
        enum: [`import { Side as E${n} } from ${from};`, `E${n}.South`],
        unused: [`import { count as c${n} } from ${from};`],
      }[form];
      head.push(statement);
      later.push(...values);
      if (!isBack && other.needs.length === 0) reads.push(...values);
    }
    const lines = [...head, `console.log(JSON.stringify([${index}, ${STRICT}, ${reads}]));`];
    const report = `() => [${later}]`;
    const play =
      '(state) => { console.log(JSON.stringify(reports.map((each) => each()))); return state.legalMoves()[0]; }';
    lines.push(`(globalThis.reports ??= []).push(${report});`);
    if (kind === 'cjs') {
      if (maybe(0.3)) lines.unshift("'use strict';");
      lines.push(
        'exports.count = 0; exports.bump = function () { return ++exports.count; }; exports.Piece = class Piece {};',
      );
      if (index === 0) lines.push(`exports.decidePlay = ${play};`);
      return lines.join('\n');
    }
    lines.push(
      'export let count = 0; export function bump() { return ++count; }',
      'export default class Piece { static make() { return new Piece(); } }',
    );
    if (kind === 'ts')
      lines.push(
        `export interface Shape {}\nexport const enum Side { North = ${index}, South }`,
        'class Base { size = 1; } class Wide extends Base { size: number; } console.log(String(new Wide().size));',
      );
    if (index === 0) lines.push(`export const decidePlay = ${play};`);
    return lines.join('\n');
  }

  const texts = Object.fromEntries(files.map((file) => [file.path, source(file)]));
  if (type || maybe()) texts['package.json'] = JSON.stringify(type ? { type } : { name: 'bot' });
  if (isTyped) {
    const compilerOptions = {
      module: tscModule,
      target: pick(['ES2020', 'ES2022']),
      ...(hasAliases && { paths: { '@/*': ['../*'] } }),
    };
    texts['tsconfig.json'] = '{ "extends": "./settings/base", /* none */ "compilerOptions": {}, }';
    texts['settings/base.json'] = JSON.stringify({ compilerOptions });
  }
  const spelt = (which) =>
    Object.fromEntries(
      Object.entries(texts).map(([path, text]) => [path, text.replace(/«(.*?)\|(.*?)»/g, which)]),
    );
  return { home: spelt('$1'), sent: spelt('$2') };
}
