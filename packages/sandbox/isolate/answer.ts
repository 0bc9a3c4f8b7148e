import { ANSWER } from '../protocol.ts';

const { isArray } = Array;
export const slice: (text: string, from: number, to: number) => string = Function.prototype.call.bind(
  String.prototype.slice,
);
const OwnPromise = Promise;

const LONGEST_MOVE = 200;
const LONGEST_ERROR = 3000;
/** V8 may copy a whole string in order to slice it, and copying a longer one could exhaust the heap. */
const LONGEST_TO_CUT = 1_000_000;

/** Finds `decidePlay` in a loaded module: the first of these exports that is a function. */
export function firstFunction(
  module: Record<string, unknown>,
  entries: readonly string[],
): ((state: unknown) => unknown) | null {
  for (let index = 0; index < entries.length; index++) {
    const value = module[entries[index]];
    if (typeof value === 'function') return value as (state: unknown) => unknown;
  }
  return null;
}

export function answerFor(reply: unknown): string {
  if (typeof reply === 'string' && reply.length <= LONGEST_MOVE) return ANSWER.move + reply;
  return `${ANSWER.notMove}decidePlay must return one move as a string, but ${describeReply(reply)}`;
}

function describeReply(reply: unknown): string {
  if (reply === undefined)
    return 'it returned nothing (undefined). Is a return missing, or an index out of range?';
  if (reply === null) return 'it returned null';
  if (typeof reply === 'string') return `it returned a text of ${reply.length} characters`;
  if (typeof reply === 'number') return `it returned the number ${reply}`;
  if (isArray(reply)) return 'it returned an array';
  if (reply instanceof OwnPromise) return 'it returned a Promise. It must not be async';
  return typeof reply === 'object' ? 'it returned an object' : `it returned a ${typeof reply}`;
}

/** Reading a thrown value can run the strategy's getters, so this is called while its clock is running. */
export function describeError(error: unknown): string {
  try {
    const stack = (error as Error | undefined)?.stack;
    return cut(typeof stack === 'string' ? stack : `The strategy threw ${error}`, LONGEST_ERROR);
  } catch {
    return 'The strategy threw a value that cannot be shown';
  }
}

export function cut(text: string, length: number): string {
  if (text.length <= length) return text;
  return text.length > LONGEST_TO_CUT
    ? `[a text of ${text.length} characters]`
    : `${slice(text, 0, length)}…`;
}
