import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import type { Strategy } from './compile/compile.ts';
import { STRATEGY_FILE } from './protocol.ts';

const FRAME = /^\s+at /;
const OWN_PLACE = new RegExp(`${STRATEGY_FILE.replace('.', '\\.')}:(\\d+):(\\d+)`);

/** An error's stack at the team's own TypeScript lines, without Joute's frames or repeats. */
export function translateStack(stack: string, { fileName, map }: Strategy): string {
  const trace = new TraceMap(map);
  const lines: string[] = [];
  for (const text of stack.split('\n')) {
    const shown = FRAME.test(text) ? translateFrame(text, trace, fileName) : text;
    if (shown !== null && shown !== lines.at(-1)) lines.push(shown);
  }
  return lines.join('\n');
}

function translateFrame(frame: string, trace: TraceMap, fileName: string): string | null {
  const place = OWN_PLACE.exec(frame);
  // The strategy can write its own stack, so the numbers may be anything.
  if (place === null || Number(place[1]) < 1 || Number(place[2]) < 1) return null;
  const { line, column } = originalPositionFor(trace, {
    line: Number(place[1]),
    column: Number(place[2]) - 1,
  });
  return line === null ? null : frame.replace(OWN_PLACE, () => `${fileName}:${line}:${column + 1}`);
}
