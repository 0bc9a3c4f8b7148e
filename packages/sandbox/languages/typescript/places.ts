// From a place in a file's JavaScript to the place in its source.
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { getLineInfo } from 'acorn';
import { InputError } from '#core/errors.ts';
import { refusalAt } from '../../project/source.ts';
import type { Transpiled } from './transpile.ts';

/** Makes the refusal for a place in a file's JavaScript, which it shows in the source. Its message also serves as a warning. */
export function refusalIn(
  { source, code, map }: Transpiled,
  place: number | { line: number; column: number },
  problem: string,
): InputError {
  const { line, column } = originalPositionFor(
    new TraceMap(map),
    typeof place === 'number' ? getLineInfo(code, place) : place,
  );
  return line === null
    ? new InputError(`${source.fileName}: ${problem}`)
    : refusalAt(source, line, column, problem);
}
