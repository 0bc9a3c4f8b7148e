import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { getLineInfo, type Program, parse } from 'acorn';
import { InputError } from '#core/errors.ts';
import { type CompiledCode, TOO_COMPLEX } from './compiled-code.ts';
import { findEntry } from './entry.ts';
import { checkImports } from './imports.ts';
import type { Refuse } from './source.ts';
import { NOT_UTF8, refusalAt, type Source, UNDECODED } from './source.ts';

/** Reads the JavaScript, without running it, for what a strategy must and must not have. */
export function inspect(source: Source, code: string, map: string): CompiledCode {
  const refuse: Refuse = (offset, problem) => {
    const { line, column } = originalPositionFor(new TraceMap(map), getLineInfo(code, offset));
    return line === null
      ? new InputError(`${source.fileName}: ${problem}`)
      : refusalAt(source, line, column, problem);
  };
  if (code.includes(UNDECODED) && source.text.includes(UNDECODED)) {
    throw refuse(code.indexOf(UNDECODED), `this line ${NOT_UTF8}`);
  }

  try {
    const program = parseModule(code, refuse);
    const { importsSearch } = checkImports(program, refuse);
    const { header, footer, ...entry } = findEntry(program, source.fileName, refuse);
    // In a source map, each semicolon begins a line.
    const shifted = map.replace(/"mappings": ?"/, `$&${header.replace(/.*\n/g, ';')}`);
    return { code: header + code + footer, map: shifted, importsSearch, ...entry };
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
