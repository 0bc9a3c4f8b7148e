// Strategies of the largest size, made of random bytes, which nothing can compress.
import { randomBytes } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { LIMITS } from '#core/limits.ts';
import { formOf } from '../test/support/client.ts';
import { launch, serve } from '../test/support/joute.ts';
import { descendants } from '../test/support/processes.ts';
import { scratch } from '../test/support/scratch.ts';
import { cpuMs, memoryMb, report, sum } from './support.ts';

const TEAMS = ['Ants', 'Bees', 'Crabs'];
const SOURCE =
  "import net from './net.bin';\nexport const decidePlay = (state) => state.legalMoves()[net[0] % 1];";
const project = (folder = '') => ({
  [`${folder}bot.ts`]: Buffer.from(SOURCE),
  [`${folder}net.bin`]: randomBytes(LIMITS.uploadMb * 2 ** 20 - 20_000),
});

/** Samples these processes and all below them while `work` runs, since some of them end before it does. */
async function measure(name, roots, work) {
  let [mostMs, peakMb] = [0, 0];
  function sample() {
    try {
      const pids = roots.flatMap((root) => [root, ...descendants(root)]);
      mostMs = Math.max(mostMs, sum(pids.map(cpuMs)));
      peakMb = Math.max(peakMb, ...pids.map((pid) => memoryMb(pid) || 0));
    } catch {
      // One of them has just ended.
    }
    return mostMs;
  }
  const startMs = sample();
  const timer = setInterval(sample, 200);
  const result = await work().finally(() => clearInterval(timer));
  report(
    name,
    `${((sample() - startMs) / 1000).toFixed(1)} s`,
    `of CPU; the largest process has ${Math.round(peakMb)} MB`,
  );
  return result;
}

test('uploads, a collection, a tournament and a backup, at the largest size', async () => {
  // These come first, since an idle connection may close unseen while they are made.
  const zips = TEAMS.map(() => zipSync(project(), { level: 0 }));
  const all = zipSync(Object.assign({}, ...TEAMS.map((name) => project(`${name}/`))), { level: 0 });
  const site = await serve({ words: ['--jobs', 1] });
  onTestFinished(() => site.stop());
  const roots = [site.child.pid];
  const settings = { uploadMb: LIMITS.uploadMb, matchesPerPairing: 10 };
  const { slug, teams, start } = await site.contest(
    Object.fromEntries(TEAMS.map((name) => [name, null])),
    settings,
    'tictactoe',
  );
  const expectAccepted = async (id) => expect((await site.verdict(id)).status).toBe('accepted');

  await measure('three uploads, with their checks', roots, async () => {
    for (const [index, name] of TEAMS.entries())
      await expectAccepted(await site.upload(teams[name], zips[index], 'bot.zip'));
  });
  await measure('a collection of three, with their checks', roots, async () => {
    const { files } = await site.post(`/contests/${slug}/collect`, formOf({ 'all.zip': all }, 'files'));
    const taken = files.filter(({ fate }) => fate === 'replaces');
    expect(taken).toHaveLength(TEAMS.length);
    for (const { submission } of taken) await expectAccepted(submission);
  });
  await measure('30 matches', roots, async () => site.finished(await start()));

  const file = join(scratch(), 'large.joute');
  async function command(name, words, others) {
    const run = launch(words);
    expect((await measure(name, [run.child.pid, ...others], () => run.ended)).code).toBe(0);
  }
  await command('a backup of the six', ['backup', file, '--data', site.data], roots);
  report('the backup', `${Math.round(statSync(file).size / 2 ** 20)} MB`);
  await command('its restore', ['restore', file, '--data', join(scratch(), 'data')], []);
}, 900_000);
