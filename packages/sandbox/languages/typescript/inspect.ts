import { realPathIn } from './named.ts';
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { getLineInfo, type Program, parse } from 'acorn';
import { InputError } from '#core/errors.ts';
import type { Project } from '../../project/project.ts';
import { NOT_UTF8, type Refuse, refusalAt, type Source, UNDECODED } from '../../project/source.ts';
import type { CompiledCode } from '../language.ts';
import { findEntry } from './entry.ts';
import { checkImports, type Imports, refuseComputedRequire } from './imports.ts';
import { candidatesFor } from './paths.ts';
import { TOO_COMPLEX } from './too-complex.ts';

/** One of a project's files, as JavaScript. */
export interface Module extends Omit<CompiledCode, 'files'>, Pick<Imports, 'paths'> {
  readonly source: Source;
}

/** Makes the refusal for a place in a file's JavaScript, which it shows in the source. */
export function refusalIn(
  { source, map }: Pick<Module, 'source' | 'map'>,
  place: { line: number; column: number },
  problem: string,
): InputError {
  const { line, column } = originalPositionFor(new TraceMap(map), place);
  return line === null
    ? new InputError(`${source.fileName}: ${problem}`)
    : refusalAt(source, line, column, problem);
}

/** Reads one file's JavaScript, without running it, for what a strategy must and must not have. */
export function inspect(project: Project, source: Source, code: string, map: string): Module {
  const { fileName } = source;
  const refuse: Refuse = (offset, problem) => refusalIn({ source, map }, getLineInfo(code, offset), problem);
  if (code.includes(UNDECODED) && source.text.includes(UNDECODED))
    throw refuse(code.indexOf(UNDECODED), NOT_UTF8);

  try {
    const program = parseModule(code, refuse);
    const imports = checkImports(program, refuse, (specifier) =>
      candidatesFor(fileName, specifier).map((path) => realPathIn(project, path)).find(Boolean),
    );
    if (fileName !== project.entry || imports.paths.size > 0) refuseComputedRequire(program, refuse);
    if (fileName !== project.entry) return { source, code, map, entries: [], warnings: [], ...imports };
    const { header, footer, ...entry } = findEntry(program, fileName, refuse);
    // In a source map, each semicolon begins a line.
    const shifted = map.replace(/"mappings": ?"/, `$&${header.replace(/.*\n/g, ';')}`);
    return { source, code: header + code + footer, map: shifted, ...imports, ...entry };
  } catch (error) {
    throw error instanceof RangeError ? new InputError(TOO_COMPLEX) : error;
  }
}

function parseModule(code: string, refuse: Refuse): Program {
  try {
    return parse(code, { ecmaVersion: 2025, sourceType: 'module' });
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    if (error.message.includes('Not enough stack space')) throw new InputError(TOO_COMPLEX);
    const { pos } = error as SyntaxError & { pos: number };
    throw refuse(pos, `syntax error: ${error.message.replace(/ \(\d+:\d+\)$/, '')}`);
  }
}
