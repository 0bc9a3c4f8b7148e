// The messages between the referee and a child process. Each message is one line of text, and only `prepare` has bytes after it.
import type { Seat } from '#core/game/game.ts';
import type { Sight } from '#core/game/progress.ts';
import type { MatchSettings } from '#core/match/settings.ts';

/** The strategy's name in stack traces. */
export const STRATEGY_FILE = 'strategy.js';

export const SEARCH_MODULE = 'joute/search';

/** What browsers and Node add to JavaScript, and strategies get too. */
export const WEB_GLOBALS = [
  'structuredClone',
  'atob',
  'btoa',
  'TextEncoder',
  'TextDecoder',
  'URL',
  'URLSearchParams',
  'queueMicrotask',
  'crypto',
] as const;

/** What runs a language other than JavaScript, inside the isolate. A child may read these files and no others. */
export interface Interpreter {
  /** A script that evaluates to a `StartInterpreter`. */
  readonly script: string;
  /** What that function is given, by name. A `.wasm` file comes compiled, and any other as a buffer. */
  readonly files: Readonly<Record<string, string>>;
  /** The memory of an interpreter that has started. That function is given a copy, under this name. */
  readonly image: string;
  /** The memory that its process needs besides the strategy's own. */
  readonly overheadMb: number;
  /** The CPU time for loading a strategy. */
  readonly loadMs: number;
}

/** All the code that a child will ever run. */
export interface Program {
  readonly harness: string;
  readonly game: string;
  /** Empty unless the strategy imports it. */
  readonly search: string;
  /** Empty unless the strategy or the game may use one of the web's globals. */
  readonly webGlobals: string;
  readonly code: string;
  readonly entries: readonly string[];
  /** The strategy's binary files. Their bytes follow the request's line, in this order. */
  readonly files: readonly { readonly path: string; readonly size: number }[];
  readonly usesWebAssembly: boolean;
  readonly interpreter?: Interpreter;
}

export interface Seating {
  readonly settings: Omit<MatchSettings, 'languageMoveMs'>;
  readonly seat: Seat;
  readonly seed: number;
}

/**
 * What the seat may see, and the moves that it has been told of since it last decided. The whole position is sent: if the
 * isolate replayed the moves, a strategy could replace a built-in function, and think during that uncounted time.
 */
export interface Turn extends Omit<Sight, 'trail'> {
  readonly moves: readonly string[];
}

export type Request =
  | { readonly do: 'prepare'; readonly program: Program }
  | { readonly do: 'open'; readonly seating: Seating }
  /** Compiles the strategy's WebAssembly, unless an earlier match has. */
  | { readonly do: 'compile' }
  | { readonly do: 'load' }
  /** A Turn as JSON. It comes with `decide`, unless it is large enough to need its own request. */
  | { readonly do: 'deliver'; readonly turn: string }
  | { readonly do: 'decide'; readonly turn?: string }
  | { readonly do: 'close' };

/** Most requests are a `decide` with a turn. They are sent as this mark and the turn, to avoid encoding it twice. */
const DECIDE = '>';

export function encodeRequest(request: Request): string {
  return request.do === 'decide' && request.turn !== undefined
    ? DECIDE + request.turn
    : JSON.stringify(request);
}

export function decodeRequest(line: string): Request {
  return line[0] === DECIDE ? { do: 'decide', turn: line.slice(1) } : JSON.parse(line);
}

/** The first character of an answer says how the call ended, so that the isolate need only return a string. */
export const ANSWER = {
  done: '.',
  move: 'm',
  notMove: 'n',
  threw: 't',
  outOfMemory: 'o',
  hung: 'h',
} as const;

/** V8's words. A strategy that lets this error out has lost by memory. */
export const NO_MORE_BUFFERS = 'Array buffer allocation failed';

export interface Reply {
  /** One of ANSWER, then the move or an explanation. */
  readonly answer: string;
  readonly cpuMs: number;
}

/** A log that begins so is not the strategy's. Its interpreter tells of something that may go otherwise than at home. */
export const DIFFERENCE = '\0difference:';
export const MOST_DIFFERENCES = 3;

/** Logs are sent as they are written, so that they outlive a child that is killed. */
export type ChildMessage = Reply | { readonly log: string };
