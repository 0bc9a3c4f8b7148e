// Run your tests with: npm test
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stateAfter } from 'joute/testing';
import { decidePlay } from './IATeamXX.ts';

test('FIRST', () => {
  const state = stateAfter('');
  assert.ok(state.legalMoves().includes(decidePlay(state)));
});

// Copy this test, give it the moves of a match that you lost, and say which move you expect.
test('LATER', () => {
  const state = stateAfter('MOVES');
  assert.ok(state.legalMoves().includes(decidePlay(state)));
});
