// "joute fetch" and "joute exercises" keep this test up to date, unless you change it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { answerExercise } from 'joute/testing';

test('TITLE', async () => {
  const { isRight, move } = await answerExercise(exercise(), () => import('./STRATEGY'));
  if (!isRight) assert.fail('WRONG'.split('{move}').join(move));
});

function exercise() {
  return 'EXERCISE';
}
