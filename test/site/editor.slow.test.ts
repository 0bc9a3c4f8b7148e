// The editor with a whole project in it.
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { download, inspect, newTab, press, see, visitAs } from '../support/browser.ts';
import { serveOnAnyDatabase } from '../support/joute.ts';
import { chromium } from '../support/programs.ts';
import { runner } from '../support/strategies.ts';
import { PROJECT, zipOf } from '../support/zips.ts';
import { hurry } from './polls.ts';

const WARNING = 'after you began this draft';
const BOTH = { languages: ['typescript', 'python'] };

describe.skipIf(!chromium)('the editor', () => {
  let site;
  beforeAll(async () => {
    site = await serveOnAnyDatabase();
  });
  afterAll(() => site.stop());

  const editorOf = (page) => page.getByLabel('Your strategy');
  const show = (page, name) => page.getByRole('radio', { name }).check();
  const uploadsOf = async (team) =>
    (await site.get(`/contests/${team.slug}/submissions`, team.token)).submissions;
  const inBytes = (files) =>
    Object.fromEntries(
      Object.entries(files).map(([path, each]) => [path, Buffer.from(each).toString('base64')]),
    );
  const zippedIn = async ({ id }) =>
    inBytes(unzipSync((await site.call('GET', `/submissions/${id}/source`)).bytes));

  async function teamWith(source, fileName, settings) {
    const { teams } = await site.contest({ Own: null }, settings);
    await site.verdict(await site.upload(teams.Own, source, fileName));
    return teams.Own;
  }
  async function submit(page, team, words = 'Submit') {
    const answer = page.waitForResponse('**/submissions?basedOn=*');
    await press(page, words);
    await answer;
    return site.verdict((await uploadsOf(team))[0].id);
  }
  async function name(page, button, path) {
    await press(page, button);
    await page.getByRole('dialog').getByRole('textbox').fill(path);
    await page.keyboard.press('Enter');
  }
  async function open(page, label) {
    await page.getByLabel('File to open').selectOption({ label });
    await press(page, 'Replace the draft');
    await press(page, 'Replace it');
  }

  test('a zip opens, is worked on across its files, and keeps every byte that was not edited', async () => {
    const files = {
      ...PROJECT,
      'lib/choose.ts': `\uFEFF${PROJECT['lib/choose.ts'].replaceAll('\n', '\r\n')}`,
      'old.ts': runner(1),
      'tsconfig.json': '{ "compilerOptions": { "paths": { "@data/*": ["./data/*"] } } }',
      'net.bin': Buffer.concat([Buffer.alloc(1), randomBytes(999)]),
      'notes é.txt': Buffer.from('déjà\r\n', 'latin1'),
    };
    const inFolder = Object.entries(files).map(([path, content]) => [`bot/${path}`, content]);
    const team = await teamWith(zipOf(Object.fromEntries(inFolder)), 'bot.zip');
    const page = await visitAs(site, team, 'team/editor', { hasTypeScript: true });
    const editor = editorOf(page);
    await editor.getByText('book.motto').waitFor();
    await show(page, 'net.bin');
    await see(page, 'Its 1,000 bytes are sent as they are');
    await show(page, 'notes é.txt');
    await see(page, 'This file is not UTF-8');

    // Each file has its own history, and undoing all of it gives back the same bytes.
    await show(page, 'lib/choose.ts');
    await editor.press('Control+End');
    await page.keyboard.insertText('export const boldness = 3;');
    await show(page, 'IATeam01.ts');
    await editor.press('Control+End');
    await page.keyboard.insertText(
      "import * as lib from './lib/choose';\nimport same from '@data/book.json';\n",
    );
    for (const [typed, offered] of [
      ['lib.bol', 'boldness'],
      [';same.mo', 'motto'],
    ]) {
      await page.keyboard.type(typed);
      await page.getByRole('option', { name: offered }).waitFor();
    }
    await expect.poll(() => page.locator('.cm-lintRange').allTextContents()).toEqual(['state', 'bol', 'mo']);
    await inspect(page, 'editor-project');
    for (const path of ['lib/choose.ts', 'IATeam01.ts']) {
      await show(page, path);
      await editor.focus();
      for (let count = 0; count < 20; count++) await page.keyboard.press('Control+z');
    }
    // Safari 16.0 has no compressor.
    await page.addInitScript(() => delete globalThis.CompressionStream);
    await page.reload();
    const same = await submit(page, team);
    expect(same).toMatchObject({ status: 'accepted', contents: { entry: 'IATeam01.ts' } });
    expect(await zippedIn(same)).toEqual(inBytes({ ...files, '.joute-entry': 'IATeam01.ts' }));
    expect((await submit(page, team)).sha256).toBe(same.sha256);

    // No other name takes the entry's part.
    expect(await page.getByRole('button', { name: 'Remove the file' }).count()).toBe(0);
    await name(page, 'Rename the file', 'main.ts');
    await show(page, 'old.ts');
    await name(page, 'Rename the file', 'IATeam01.ts');
    await show(page, 'lib/choose.ts');
    await press(page, 'Remove the file');
    await page.locator('.cm-lintRange', { hasText: './lib/choose' }).waitFor();
    const other = await newTab(page);
    await press(other, 'Put it back');
    await page.getByRole('radio', { name: 'lib/choose.ts' }).waitFor();
    await editorOf(other).fill(PROJECT['lib/choose.ts'].replace('{ Calm }', '{ Calm = 42 }'));
    await page.bringToFront();
    await page.locator('.cm-lintRange', { hasText: './lib/choose' }).waitFor({ state: 'detached' });
    await press(page, 'Try');
    await see(page, 'en avant 42');
    expect((await submit(page, team)).contents.entry).toBe('main.ts');
    expect(await page.getByText(WARNING).count()).toBe(0);
  });

  test('a first visit opens an entry that was uploaded while another page was open', async () => {
    const { teams } = await site.contest({ Own: null });
    const page = await visitAs(site, teams.Own, 'team');
    await see(page, 'None yet.');
    await page.getByRole('link', { name: 'Rules', exact: true }).click();
    await see(page, 'Start here');
    await site.verdict(await site.upload(teams.Own, zipOf(PROJECT), 'bot.zip'));
    const network = Promise.withResolvers();
    await page.route('**/submissions', (route) => network.promise.then(() => route.continue()));
    await page.goBack();
    await page.getByRole('link', { name: 'Editor', exact: true }).click();
    await page.getByText('None yet.').waitFor({ state: 'detached' });
    network.resolve();
    await page.getByRole('radio', { name: 'lib/choose.ts' }).waitFor();
  });

  test('one file has no list, and becomes a project by keyboard, on a phone and in French', async () => {
    const team = await teamWith(readFileSync('packages/games/walle/starter.py'), 'bot.py', BOTH);
    const page = await visitAs(site, team, 'team/editor', {
      locale: 'fr-FR',
      viewport: { width: 390, height: 800 },
    });
    const editor = page.getByLabel('Votre stratégie', { exact: true });
    await editor.getByText('decide_play').first().waitFor();
    expect(await page.locator('.files input, .file-actions button').allTextContents()).toEqual([
      'Ajouter un fichier',
    ]);

    await page.getByRole('button', { name: 'Ajouter un fichier' }).press('Enter');
    await page.keyboard.type('lib/tools.py\n');
    await editor.fill('def boldness():\n    return 3\n');
    await press(page, 'Ajouter un fichier');
    for (const [path, said] of [
      [' ', 'Donnez un nom'],
      ['bot.py', 'Il y a déjà un fichier bot.py'],
      ['BOT.py', 'plus que leurs majuscules'],
      ['../x.py', 'Aucune partie'],
      ['Lib/x.py', 'lib existe déjà'],
      ['x'.repeat(513), 'trop long'],
      ['lib', 'lib est le nom d’un dossier'],
      ['bot.py/x.py', 'Il y a déjà un fichier bot.py'],
      ['lib\\x.py', 'barre oblique inverse'],
      ['.joute-entry', 'se réserve'],
    ]) {
      await page.getByLabel('Nom du fichier').fill(path);
      await page.keyboard.press('Enter');
      await see(page.getByRole('alert'), said);
    }
    await inspect(page, 'editor-bad-name');
    await page.keyboard.press('Escape');

    await page.getByRole('radio', { name: 'lib/tools.py' }).press('ArrowLeft');
    await name(page, 'Renommer le fichier', 'bot.ts');
    await see(page.getByRole('alert'), 'doit donc finir par .py');
    await page.keyboard.press('Escape');
    await editor.press('Control+End');
    await page.keyboard.type('from lib.tools import bol');
    await page.getByRole('option', { name: 'boldness' }).click();
    expect(await submit(page, team, 'Envoyer')).toMatchObject({
      status: 'accepted',
      fileName: 'bot.zip',
      contents: { entry: 'bot.py', unusedCount: 0 },
    });
    await show(page, 'lib/tools.py');
    await press(page, 'Retirer le fichier');
    await site.upload(team, runner());
    await page.reload();
    await see(page, 'Garder mon brouillon');
    expect(await page.locator('.notice.gold').evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
    await inspect(page, 'editor-removed');
  });

  test('a rejected zip opens to be mended, or says why not, and the starter is not sent by accident', async () => {
    const two = zipOf({ 'a.ts': runner(), 'b.ts': runner(1) });
    const team = await teamWith('not a zip', 'cut.zip');
    const page = await visitAs(site, team, 'team/editor');
    await see(page.getByRole('alert'), 'cut.zip is damaged');
    await press(page, 'Submit');
    await see(page, 'with none of your work');
    await press(page, 'Go back');
    await site.verdict(await site.upload(team, two, 'two.zip'));
    await page.reload();
    await see(page, 'It will be a.ts');
    await see(page, 'two.zip has several files that could play');
    await show(page, 'b.ts');
    await press(page, 'Make it play');
    await press(page.getByRole('dialog'), 'Make it play');
    expect(await submit(page, team)).toMatchObject({ status: 'accepted', contents: { entry: 'b.ts' } });
    expect(await uploadsOf(team)).toHaveLength(3);

    await open(page, 'Version 1');
    await see(page.getByRole('alert'), 'cut.zip is damaged');
    await open(page, 'Starter file');
    await page.getByRole('radiogroup').waitFor({ state: 'detached' });
    await press(page, 'Submit');
    expect(await submit(page, team, 'Submit the starter file')).toMatchObject({ fileName: 'IATeam01.ts' });
  });

  test("a released editor's drafts open, and undo brings a draft back with its language and its warning", async () => {
    const team = await teamWith(runner(), 'IATeam01.ts', BOTH);
    const page = await visitAs(site, team, 'rules');
    await page.evaluate((key) => {
      localStorage.setItem(key, '# unsent');
      localStorage.setItem(`${key} language`, '"python"');
      localStorage.setItem(`${key} known`, '0');
      localStorage.setItem(`${key} aside`, JSON.stringify([{ text: '// older', basedOn: 0, at: 1e12 }]));
    }, `draft ${team.slug} ${team.id}`);
    await page.goto(`/c/${team.slug}/team/editor`);
    const state = async () => [
      (await editorOf(page).textContent()).slice(0, 8),
      await page.getByLabel('Written in').inputValue(),
      await page.getByText(WARNING).count(),
    ];
    const [unsent, entry] = [
      ['# unsent', 'python', 1],
      [runner().trim().slice(0, 8), 'typescript', 0],
    ];
    await expect.poll(state).toEqual(unsent);
    await page.reload();
    await press(page, 'Open version 1, and put my draft aside');
    await expect.poll(state).toEqual(entry);
    for (const [key, expected] of [
      ['z', unsent],
      ['z', unsent],
      ['y', entry],
      ['z', unsent],
    ]) {
      await editorOf(page).press(`Control+${key}`);
      await expect.poll(state).toEqual(expected);
    }
    await page.getByRole('button', { name: 'Go back to this draft' }).last().click();
    await expect.poll(state).toEqual(['// older', 'typescript', 1]);
  });

  test('a submit that is answered after the team has left does not bring it back', async () => {
    const team = await teamWith(runner(), 'bot.ts');
    const page = await visitAs(site, team, 'team/editor');
    const left = Promise.withResolvers();
    await page.route('**/submissions?basedOn=*', (route) => left.promise.then(() => route.continue()));
    await editorOf(page).fill(runner(1));
    await press(page, 'Submit');
    await page.getByRole('link', { name: 'Uploads', exact: true }).click();
    await page.getByLabel('Strategy file').waitFor({ state: 'attached' });
    left.resolve();
    await page.getByRole('link', { name: 'Version 2' }).first().waitFor();
    await site.verdict((await uploadsOf(team))[0].id);
    expect(page.url()).toMatch(/\/team$/);
  });

  test('a new try opens at its end, whichever turn of the last one was shown', async () => {
    const page = await visitAs(site, await teamWith(runner(), 'bot.ts'), 'team/editor');
    await press(page, 'Try');
    await page.getByLabel('Turn', { exact: true }).fill('1');
    await page.waitForURL(/turn=1$/);
    const first = new URL(page.url()).searchParams.get('try');
    await press(page, 'Try');
    await page.waitForURL((url) => url.searchParams.get('try') !== first);
    expect([...new URL(page.url()).searchParams.keys()]).toEqual(['try']);
    await see(page, /^Turn (\d+) of \1$/);
  });

  test("a submit whose answer was lost is the team's own, in the editor and in the form", async () => {
    const team = await teamWith(zipOf(PROJECT), 'bot.zip');
    const page = await visitAs(site, team, 'team/editor');
    /** The server stores the next upload. The page hears nothing of any upload until it sends another. */
    async function loseAnswer(button) {
      await page.evaluate(() => {
        const { fetch } = window;
        let isLost = false;
        window.fetch = async (address, options) => {
          if (!address.includes('/submissions')) return fetch(address, options);
          if (options.method === 'POST' && isLost)
            return Object.assign(window, { fetch }).fetch(address, options);
          if (options.method === 'POST') isLost = (await fetch(address, options)).ok;
          throw new TypeError('Failed to fetch');
        };
      });
      await press(page, button);
      await see(page, 'Check your connection');
    }
    async function sendAgain(button, count) {
      await press(page, button);
      await page
        .getByRole('link', { name: `Version ${count}` })
        .first()
        .waitFor();
      await expect.poll(() => page.getByRole('alert').count()).toBe(0);
      await site.verdict((await uploadsOf(team))[0].id);
      expect(await uploadsOf(team)).toHaveLength(count);
      expect(await page.getByText(WARNING).count()).toBe(0);
    }

    await editorOf(page).fill(runner(1));
    await loseAnswer('Submit');
    await sendAgain('Submit', 2);
    await editorOf(page).fill(runner(2));
    await loseAnswer('Submit');
    await editorOf(page).fill(runner(3));
    await sendAgain('Submit', 4);

    await editorOf(page).fill(runner(4));
    await loseAnswer('Submit');
    await page.reload();
    await editorOf(page).waitFor();
    expect(await page.getByLabel('File to open').textContent()).toContain('Version 5');
    expect(await page.getByText(WARNING).count()).toBe(0);
    await hurry(page);
    await site.upload(team, runner(5));
    await see(page, WARNING);

    await page.getByRole('link', { name: 'Uploads', exact: true }).click();
    const choose = (turn) =>
      page
        .getByLabel('Strategy file')
        .setInputFiles({ name: 'a.ts', mimeType: 'text/plain', buffer: Buffer.from(runner(turn)) });
    await choose(6);
    await loseAnswer('Upload');
    await choose(7);
    await sendAgain('Upload', 8);
  });

  test('a project that is too large for localStorage is kept, and signing out erases it', async () => {
    const notes = Array.from({ length: 30 }, (_, at) => [`notes/${at}.txt`, `${at} `.repeat(500)]);
    const files = { ...PROJECT, ...Object.fromEntries(notes), 'book.txt': 'a line\n'.repeat(900_000) };
    const team = await teamWith(zipOf(files), 'bot.zip', { uploadMb: 16 });
    const page = await visitAs(site, team, 'team/editor');
    await show(page, 'book.txt');
    await editorOf(page).press('Control+Home');
    // A writing that does not end holds up the editor's own.
    await page.evaluate(async () => {
      const opening = indexedDB.open('joute');
      await new Promise((resolve) => opening.addEventListener('success', resolve));
      const shelf = opening.result.transaction('drafts', 'readwrite').objectStore('drafts');
      const hold = () => window.isFree || shelf.count().addEventListener('success', hold);
      hold();
    });
    const asks = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
    await page.keyboard.type('mine ');
    expect(await asks()).toBe(true);
    await page.evaluate(() => Object.assign(window, { isFree: true }).isFree);
    await expect.poll(asks).toBe(false);
    const other = await newTab(page);
    await show(other, 'book.txt');
    await see(other, 'mine a line');

    await press(other, 'Sign out');
    const kept = unzipSync(await download(other, 'Download the draft'));
    expect(Object.keys(kept)).toHaveLength(Object.keys(files).length + 1);
    expect(String(Buffer.from(kept['book.txt'])) === `mine ${files['book.txt']}`).toBe(true);
    await press(other.getByRole('dialog'), 'Sign out');
    await other.getByRole('dialog').waitFor({ state: 'detached' });
    const left = await other.evaluate(async () => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
      const database = await done(indexedDB.open('joute'));
      return [localStorage.length, await done(database.transaction('drafts').objectStore('drafts').count())];
    });
    expect(left).toEqual([0, 0]);
  });
});
