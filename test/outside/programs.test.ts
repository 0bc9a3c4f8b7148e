// Programs that were written for Node, tsc or CPython. expected.json gives the first move that each makes there, in tic-tac-toe.
import { readdirSync, readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { desk, serveOnAnyDatabase } from '../support/joute.ts';

const folder = `${process.env.JOUTE_REFERENCE}/inputs/programs`;
const EXPECTED = JSON.parse(readFileSync(`${folder}/expected.json`, 'utf8'));

let site;
beforeAll(async () => {
  site = await serveOnAnyDatabase();
});
afterAll(() => site.stop());

describe.each(readdirSync(folder).filter((name) => name !== 'expected.json'))('%s', (name) => {
  const bytes = readFileSync(`${folder}/${name}`);
  const { firstMove } = EXPECTED[name];

  test('on the site, and again once its students are erased', async () => {
    const { slug, teams } = await site.contest(
      { A: null },
      { languages: ['typescript', 'python'] },
      'tictactoe',
    );
    expect(await site.verdict(await site.upload(teams.A, bytes, name))).toMatchObject({ status: 'accepted' });
    async function expectMove() {
      const { key } = await site.post(`/contests/${slug}/advice`, {}, teams.A.token);
      const { record } = await site.until(`/friendlies/${key}`, { status: 'finished' });
      expect(record.moves).toEqual([firstMove]);
    }
    await expectMove();
    expect((await site.call('POST', `/contests/${slug}/erase-people`)).status).toBe(200);
    await expectMove();
  });

  test.skipIf(!name.endsWith('.zip'))('in the kit, from its folder', async () => {
    const files = Object.entries(unzipSync(bytes)).map(([path, content]) => [`bot/${path}`, content]);
    const { matches } = await desk(Object.fromEntries(files)).json(
      'play bot random --game tictactoe --matches 1',
    );
    expect(matches[0].moves[0]).toBe(firstMove);
  });
});
