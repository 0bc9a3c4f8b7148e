import { expect, test } from 'vitest';
import { describeChanges } from '../http/audit.ts';
import { limitsBefore } from './time-limits.ts';

const AFTER = { moveMs: 500, languageMoveMs: { python: 900 }, until: null };
const at = new Date(0);

test.each([
  ['the time', { name: 'A', moveMs: 20 }, { name: 'B', moveMs: 500 }, { moveMs: 20 }],
  [
    "a language's time",
    { languageMoveMs: 'python: 40' },
    { languageMoveMs: 'python: 900' },
    { languageMoveMs: { python: 40 } },
  ],
  ['its absence', { languageMoveMs: null }, { languageMoveMs: 'python: 900' }, { languageMoveMs: {} }],
  ['no time from a name', { name: '", moveMs: 1 → 2' }, { name: 'x", moveMs: 3 → 4, "' }, {}],
])('an audit entry gives back %s', (_, before, after, expected) => {
  const subject = describeChanges(before, after);
  expect(limitsBefore(AFTER, { subject, at })).toEqual({ ...AFTER, ...expected, until: at });
});
