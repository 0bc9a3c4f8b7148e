// A browser opens every page that the contest has.
import { expect } from 'vitest';
import { visit, visitAs } from '../support/browser.ts';
import { PATH, SLUG } from './world.ts';

/** What a page shows when it has crashed, or has printed a value that it lacked. */
const BROKEN = /could not be shown|pas pu être affichée|undefined|NaN|\[object|Infinity|\bnull\b/;

async function open(page, path) {
  const failures = [];
  const note = (response) => response.status() >= 500 && failures.push(response.url());
  const pending = new Set();
  const begin = (request) => !request.url().includes('/events') && pending.add(request);
  const end = (request) => pending.delete(request);
  page.on('response', note).on('request', begin).on('requestfinished', end).on('requestfailed', end);
  await page.goto(`/c/${SLUG}/${path}`);
  await page.locator('h1').first().waitFor({ state: 'attached' });
  await expect
    .poll(async () => pending.size + (await page.locator('.loading').count()), { message: `${path} loads` })
    .toBe(0);
  expect(await page.locator('body').innerText(), path).not.toMatch(BROKEN);
  expect(failures, path).toEqual([]);
  page.off('response', note).off('request', begin).off('requestfinished', end).off('requestfailed', end);
}

export async function openEveryPage(world, dice) {
  const { site, teams } = world;
  const ofRuns = { public: [], organizers: [] };
  // Of the runs of one stage, the latest stands for them all.
  for (const [{ id, format }] of Map.groupBy(await world.tournaments(), ({ kind }) => kind).values()) {
    const { teamIds = [], records } = world.runs.get(id);
    const match = dice.pick([...records.keys()]);
    ofRuns.public.push(
      `t/${id}`,
      `ceremony/${id}`,
      ...(match ? [`t/${id}/${teamIds[0]}`, `m/${match}`] : []),
    );
    if (format === 'swiss') ofRuns.public.push(`t/${id}/rounds`);
    ofRuns.organizers.push(`organize/t/${id}`);
  }
  const [team] = teams;
  const [upload] = (await world.get(`${PATH}/submissions`, team.token)).submissions;
  const options = () => ({ locale: dice.pick(['en-GB', 'fr-FR']) });
  const tours = [
    [await visit(site, '/', options()), ['', 'totals', 'ladder', 'ceremony', ...ofRuns.public]],
    [
      await visitAs(site, { ...team, slug: SLUG }, 'team', options()),
      [
        'team',
        'team/play',
        ...(upload ? [`team/v/${upload.id}`] : []),
        ...(world.friendly ? [`f/${world.friendly}`] : []),
      ],
    ],
    [
      await visitAs(site, { token: site.token, slug: SLUG }, 'organize', options()),
      [
        ...['', '/teams', '/teams/cards', '/settings', '/workers', '/audit'].map((end) => `organize${end}`),
        ...ofRuns.organizers,
      ],
    ],
  ];
  for (const [page, paths] of tours) {
    for (const path of paths) await open(page, path);
    // These two show a guide and code, in which the words of a broken page are at home.
    for (const path of paths[0] === 'team' ? ['team/editor', 'rules'] : []) {
      await page.goto(`/c/${SLUG}/${path}`);
      await page
        .locator(path === 'rules' ? '.prose' : '.cm-editor')
        .first()
        .waitFor();
    }
    await page.context().close();
  }
}
