// A teacher who restarts the server may forget the folder of their own game.
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../support/joute.ts';
import { RELEASE } from '../support/released.ts';
import { runner } from '../support/strategies.ts';

const FIRST = 'export const decidePlay = (state: any) => state.legalMoves()[0];';
const PEBBLES = ['--game', `${RELEASE}/pebbles`];

test('the work of a game that is missing waits for it, says why, and holds up no other contest', async () => {
  const env = { JOUTE_ADMIN_TOKEN: 'the-same-token-at-every-start' };
  let site = await serve({ words: PEBBLES, env });
  onTestFinished(() => site.stop());
  async function restart(words) {
    await site.stop();
    site = await serve({ data: site.data, port: site.port, words, env });
  }
  // It has more matches than the queue is given at once.
  const playing = await site.contest({ A: FIRST, B: FIRST }, { matchesPerPairing: 500 }, 'pebbles');
  for (const { submission } of Object.values(playing.teams)) await site.verdict(submission);

  await restart([...PEBBLES, '--jobs', 0]);
  const running = await playing.start('saturday');
  await site.until('/queue', { waiting: { matches: 500 } });
  const checking = await site.contest({ A: FIRST, B: FIRST }, { matchesPerPairing: 2 }, 'pebbles');
  const preparing = await checking.start();

  await restart(['--jobs', 1]);
  const walle = await site.contest({ A: runner(), B: runner(1) }, { practice: true, matchesPerPairing: 2 });
  await site.until(`/contests/${walle.slug}/ladder/matches?a=${walle.teams.A.id}`, {
    matches: expect.arrayContaining([expect.objectContaining({ status: 'finished' })]),
  });
  await site.finished(await walle.start());
  for (const { slug } of [playing, checking]) {
    const { problems } = await site.get(`/contests/${slug}/overview`);
    expect(problems[0]).toMatchObject({ cause: expect.stringContaining('--game'), stuck: false });
  }

  await restart(PEBBLES);
  await site.until(`/tournaments/${running}`, { matchesDone: expect.toSatisfy((done) => done > 0) });
  await site.post(`/tournaments/${running}/cancel`);
  expect(await site.finished(preparing)).toMatchObject({ matchesDone: 2 });
  expect(await site.get(`/contests/${checking.slug}/overview`)).toMatchObject({ problems: [] });
});
