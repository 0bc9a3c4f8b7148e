import { expect, onTestFinished, test } from 'vitest';
import { settingsOf } from '#core/match/settings-schema.ts';
import { withClient } from '#store/client.ts';
import { startEmbedded } from '#store/embedded/embedded.ts';
import { migrate } from '#store/migrate.ts';
import { emptyData } from '../support/joute.ts';
import { migrateAsReleased } from '../support/released.ts';

const FIRST = { moveMs: 500, maxTurns: 112, rules: {}, matchesPerPairing: 10, pointsByRank: null };

test("the first release's settings come out complete, with the meaning that they had", () => {
  expect(settingsOf({ settings: { ...FIRST, pairedOpenings: false } })).toEqual({
    ...FIRST,
    uploadMb: 1,
    coach: true,
    ...{ seats: 2, openings: 'none', drawWorth: 0, topPoints: null, pointsByReference: null },
    ...{ practice: true, ladder: 'round-robin', search: true, languages: ['typescript'], languageMoveMs: {} },
  });
  expect(settingsOf({ settings: { ...FIRST, pairedOpenings: true } }).openings).toBe('paired');
  expect(() => settingsOf({ settings: { ...FIRST, moveMs: 'fast' } })).toThrow();
});

test("a stage's own pairedOpenings becomes the openings that it was played with", async () => {
  const cases = [
    ['none', { pairedOpenings: true }, { openings: 'paired' }],
    ['paired', { pairedOpenings: false }, { openings: 'none' }],
    ['paired', { pairedOpenings: true, moveMs: 9 }, { moveMs: 9 }],
    ['mixed', { pairedOpenings: false }, {}],
    ['mixed', { openings: 'mixed', pairedOpenings: true }, { openings: 'paired' }],
    ['paired', { openings: 'mixed', pairedOpenings: true }, { openings: 'mixed' }],
    ['none', { openings: 'paired', pairedOpenings: false }, { openings: 'paired' }],
  ];
  const { url, close } = await startEmbedded(emptyData());
  onTestFinished(close);
  await migrateAsReleased(url, 13);
  await withClient(url, async (client) => {
    for (const [index, [openings, own]] of cases.entries())
      await client.query(
        `WITH c AS (INSERT INTO "Contest" (slug, name, game, "gameVersion", settings) VALUES ($1, 'C', 'walle', 1, $2) RETURNING id)
        INSERT INTO "Stage" ("contestId", key, name, format, weight, settings, skipped)
        SELECT id, 'a', 'A', 'swiss', 1, $3, 'sealed.stage' FROM c`,
        [index, { ...FIRST, openings }, own],
      );
  });
  await migrate(url);
  const { rows } = await withClient(url, (client) =>
    client.query('SELECT settings, skipped FROM "Stage" ORDER BY id'),
  );
  expect(rows).toEqual(cases.map(([, , settings]) => ({ settings, skipped: 'sealed.start' })));
});
