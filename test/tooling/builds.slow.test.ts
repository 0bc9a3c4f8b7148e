import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { copyCheckout } from '../support/checkout.ts';
import { joute, serve } from '../support/joute.ts';
import { runner } from '../support/strategies.ts';

test('a running server keeps its own build through later ones, which is deleted once it has stopped', async () => {
  const { edit, ...where } = copyCheckout();
  const builds = () => readdirSync(join(where.cwd, 'dist')).filter((name) => name !== 'lock');
  const [first] = builds();
  const assets = readdirSync(join(where.cwd, 'dist', first, 'web/assets'));
  const site = await serve(where);
  onTestFinished(() => site.stop());

  // In the next build, the site's files have other names and no strategy's process can start.
  edit('apps/web/main.tsx', "'/sign-in'", "'/elsewhere'");
  edit('packages/sandbox/child/main.ts', '\nimport ', '\nprocess.exit(9);\nimport ');
  expect(await joute(['play', 'random', 'random'], where)).toMatchObject({ code: 3 });
  expect(builds()).toHaveLength(2);

  for (const name of assets) expect((await fetch(`${site.url}/assets/${name}`)).status, name).toBe(200);
  const { teams } = await site.contest({ A: runner() });
  expect(await site.verdict(teams.A.submission)).toMatchObject({ status: 'accepted' });

  await site.stop();
  edit('packages/sandbox/child/main.ts', 'process.exit(9);', '');
  expect(await joute(['play', 'random', 'random', '--matches', 1], where)).toMatchObject({ code: 0 });
  expect(builds()).toEqual([expect.not.stringContaining(first)]);
});

test('a build that fails says where, and leaves the last one in place', async () => {
  const { edit, ...where } = copyCheckout();
  const line = edit('apps/worker/main.ts', 'const logger', 'const const logger');
  expect(await joute(['--version'], where)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`apps/worker/main.ts:${line}:`),
  });
  edit('apps/worker/main.ts', 'const const', 'const');
  expect(await joute(['--version'], where)).toMatchObject({ code: 0, stderr: '' });
});
