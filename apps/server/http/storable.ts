import { LIMITS } from '#core/limits.ts';
import { httpError } from './errors.ts';

/** Refuses what a schema may let through, and would fail later: endless nesting, and text that the database cannot hold. */
export function requireStorable<Value>(value: Value, depth = 0): Value {
  if (typeof value === 'string' && (value.includes('\0') || !value.isWellFormed()))
    throw httpError(400, 'invalid-request.bad-text');
  if (typeof value !== 'object' || value === null) return value;
  if (depth >= LIMITS.jsonDepth)
    throw httpError(400, 'invalid-request.deep-json', { depth: LIMITS.jsonDepth });
  for (const part of Object.entries(value).flat()) requireStorable(part, depth + 1);
  return value;
}
