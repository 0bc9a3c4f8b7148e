import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import type { Strategy } from './compile.ts';
import { STRATEGY_FILE } from './protocol.ts';

const FRAME = /^\s+at /;
const OWN_PLACE = new RegExp(`${STRATEGY_FILE.replace('.', '\\.')}:(\\d+):(\\d+)`);

/** Source maps are cached, because a large one is slow to decode and a strategy may print a stack every turn. */
const traces = new WeakMap<Strategy, TraceMap>();

function traceOf(strategy: Strategy): TraceMap {
  const trace = traces.get(strategy) ?? new TraceMap(strategy.map);
  traces.set(strategy, trace);
  return trace;
}

/** Rewrites a stack to point at the team's own files and lines. It drops Joute's frames and repeated lines. */
export function translateStack(stack: string, strategy: Strategy): string {
  if (strategy.map === '') return stack;
  const trace = traceOf(strategy);
  const lines: string[] = [];
  for (const text of stack.split('\n')) {
    const shown = FRAME.test(text) ? translateFrame(text, trace) : text;
    if (shown !== null && shown !== lines.at(-1)) lines.push(shown);
  }
  return lines.join('\n');
}

/** Rewrites any stack frames in a log, such as those of `console.trace`, to point at the team's lines. */
export function translateLog(log: string, strategy: Strategy): string {
  if (strategy.map === '' || !log.includes(STRATEGY_FILE)) return log;
  const trace = traceOf(strategy);
  return log.replace(/^ +at .*$/gm, (frame) => translateFrame(frame, trace) ?? frame);
}

function translateFrame(frame: string, trace: TraceMap): string | null {
  const place = OWN_PLACE.exec(frame);
  // The strategy can write its own stack, so the numbers may be anything.
  if (place === null || Number(place[1]) < 1 || Number(place[2]) < 1) return null;
  const { source, line, column } = originalPositionFor(trace, {
    line: Number(place[1]),
    column: Number(place[2]) - 1,
  });
  return line === null ? null : frame.replace(OWN_PLACE, () => `${source}:${line}:${column + 1}`);
}
