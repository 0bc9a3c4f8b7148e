// esbuild turns a bundle's top-level `const`, `let` and `class` into `var`. V8 is then slower at reading a constant,
// and a name that is read too early is undefined, where Node would throw. This turns them back.
import {
  decodedMappings,
  encodedMappings,
  originalPositionFor,
  presortedDecodedMap,
  TraceMap,
} from '@jridgewell/trace-mapping';
import type { AnyNode } from 'acorn';
import type { Unit } from './bundle.ts';
import type { Module } from './module.ts';

/** Decoding a map takes many times its size in memory. A bundle with a larger one is mostly data, and is left as it is. */
const LARGEST_MAP = 3_000_000;
const VAR = /var[ [{]/y;

export function restoreConstants(bundled: Unit, modules: readonly Module[]): Unit {
  if (bundled.map === undefined || bundled.map.length > LARGEST_MAP) return bundled;
  const keywords = new Map(modules.flatMap((module) => [...keywordsIn(module)]));
  const parsed = JSON.parse(bundled.map);
  const mappings = decodedMappings(new TraceMap(parsed)).map((segments) => segments);
  const lines = bundled.code.split(/(?<=[\n\u2028\u2029])/).map((line, index) => {
    let [restored, done] = ['', 0];
    for (const segment of mappings[index] ?? []) {
      const [column, source = -1, sourceLine, sourceColumn] = segment;
      segment[0] += restored.length - done;
      VAR.lastIndex = column;
      if (column < done || !VAR.test(line)) continue;
      const { keyword, start } =
        keywords.get(`${parsed.sources[source]}:${sourceLine}:${sourceColumn}`) ?? {};
      if (!start?.test(line.slice(column + 3, column + 300))) continue;
      restored += line.slice(done, column) + keyword;
      done = column + 'var'.length;
    }
    return restored + line.slice(done);
  });
  const shifted = presortedDecodedMap({ ...parsed, mappings });
  return { code: lines.join(''), map: JSON.stringify({ ...parsed, mappings: encodedMappings(shifted) }) };
}

/** By its place in the source, each declaration's keyword, and what must follow `var` if the bundle still has it whole. */
function* keywordsIn({
  program,
  code,
  map,
  source,
}: Module): Generator<[string, { keyword: string; start: RegExp }]> {
  const trace = new TraceMap(map);
  const lineEnds = /[\n\u2028\u2029]/g;
  let [line, lineStart] = [1, 0];
  let next = lineEnds.exec(code);
  for (const statement of program.body) {
    const found = declaredBy(statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement);
    if (found === undefined) continue;
    for (; next !== null && next.index < statement.start; next = lineEnds.exec(code))
      [line, lineStart] = [line + 1, next.index + 1];
    const place = originalPositionFor(trace, { line, column: statement.start - lineStart });
    const [keyword, name] = found;
    // A name that two files share is given a number.
    const start = name === undefined ? /^[[{]/ : new RegExp(`^ ${RegExp.escape(name)}\\d*=`);
    yield [`${source.fileName}:${Number(place.line) - 1}:${place.column}`, { keyword, start }];
  }
}

function declaredBy(node: AnyNode | null | undefined): [keyword: string, firstName?: string] | undefined {
  if (node?.type === 'ClassDeclaration') return ['let', node.id?.name];
  if (node?.type !== 'VariableDeclaration' || (node.kind !== 'const' && node.kind !== 'let'))
    return undefined;
  const [{ id }] = node.declarations;
  return [node.kind, id.type === 'Identifier' ? id.name : undefined];
}
