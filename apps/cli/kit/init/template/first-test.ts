// Run your tests with: npm test
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stateAfter } from 'joute/testing';
import { decidePlay } from './IATeamXX.ts';

test('it starts with a legal move', () => {
  const state = stateAfter('');
  assert.ok(state.legalMoves().includes(decidePlay(state)));
});

// Copy this test, give it the moves of a match that you lost, and say which move you expect.
test('it plays a legal move later in a match', () => {
  const state = stateAfter('MOVES');
  assert.ok(state.legalMoves().includes(decidePlay(state)));
});
