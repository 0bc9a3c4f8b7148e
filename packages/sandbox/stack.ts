import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import type { Strategy } from './compile.ts';
import type { ScriptMap } from './languages/language.ts';
import { STRATEGY_FILE } from './protocol.ts';
import { WASM_PLACE, wasmFrame } from './webassembly/frame.ts';

const FRAME = /^\s+at /;
const OWN_PLACE = new RegExp(`${STRATEGY_FILE.replace('.', '\\.')}(?:#(\\d+))?:(\\d+):(\\d+)`);

/** Source maps are cached, because a large one is slow to decode and a strategy may print a stack every turn. */
const traces = new WeakMap<Mapped, TraceMap>();

type Mapped = Pick<ScriptMap, 'map'> & Partial<ScriptMap>;

function traceOf(mapped: Mapped): TraceMap {
  const trace = traces.get(mapped) ?? new TraceMap(mapped.map);
  traces.set(mapped, trace);
  return trace;
}

/** Rewrites a stack to point at the team's own files and lines. It drops Joute's frames and repeated lines. */
export function translateStack(stack: string, strategy: Strategy): string {
  if (strategy.map === '') return stack;
  const lines: string[] = [];
  for (const text of stack.split('\n')) {
    const shown = FRAME.test(text) ? translateFrame(text, strategy) : text;
    if (shown !== null && shown !== lines.at(-1)) lines.push(shown);
  }
  return lines.join('\n');
}

/** Rewrites any stack frames in a log, such as those of `console.trace`, to point at the team's lines. */
export function translateLog(log: string, strategy: Strategy): string {
  if (strategy.map === '' || !log.includes(STRATEGY_FILE)) return log;
  return log.replace(/^ +at .*$/gm, (frame) => translateFrame(frame, strategy) ?? frame);
}

function translateFrame(frame: string, strategy: Strategy): string | null {
  if (WASM_PLACE.test(frame)) return wasmFrame(frame);
  const [, script, ...place] = OWN_PLACE.exec(frame) ?? [];
  const mapped: Mapped | undefined = script === undefined ? strategy : strategy.scriptMaps?.[Number(script)];
  const [ownLine = 0, ownColumn = 0] = place.map(Number);
  // The strategy can write its own stack, so the numbers may be anything.
  if (mapped === undefined || ownLine < 1 || ownColumn < 1) return null;
  const { source, line, column } = originalPositionFor(traceOf(mapped), {
    line: ownLine,
    column: ownColumn - 1,
  });
  // The code that joins the files has a source with no name.
  if (line === null || !source) return null;
  // V8 calls a script's functions `eval` if they have no name.
  return (script === undefined ? frame : frame.replace(/(?<=at |\.)eval(?= [[(])/, '<anonymous>')).replace(
    OWN_PLACE,
    () => `${source}:${line}:${mapped.keepsColumns ? ownColumn : column + 1}`,
  );
}
