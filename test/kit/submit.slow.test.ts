import { expect, onTestFinished, test } from 'vitest';
import { joute, serveOnAnyDatabase } from '../support/joute.ts';
import { freePort, scratch } from '../support/scratch.ts';
import { runner } from '../support/strategies.ts';

test('joute submit uploads, and waits for the verdict', async () => {
  const site = await serveOnAnyDatabase();
  onTestFinished(() => site.stop());
  const { teams } = await site.contest({ A: null }, { search: false });
  const cwd = scratch({
    'good.ts': runner(),
    'search.ts': `import { alphaBeta } from 'joute/search';\n${runner(0, 'void alphaBeta;')}`,
  });
  const submit = (words, env) => joute(['submit', ...words], { cwd, env });
  expect(await submit(['good.ts', '--token', `${site.url}/sign-in#${teams.A.token}`])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Accepted/),
  });
  expect(
    await submit(['search.ts'], { JOUTE_SERVER: `${site.url}/`, JOUTE_TOKEN: teams.A.token }),
  ).toMatchObject({ code: 1, stdout: expect.stringMatching(/^Rejected.*does not allow/) });
  expect(await submit(['good.ts', '--server', site.url, '--token', 'wrong'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('not valid'),
  });
  expect(
    await submit(['good.ts', '--server', `http://127.0.0.1:${await freePort()}`, '--token', 'x']),
  ).toMatchObject({ code: 1, stderr: expect.stringContaining('Cannot reach') });
  expect((await submit(['good.ts'])).code).toBe(2);
});
