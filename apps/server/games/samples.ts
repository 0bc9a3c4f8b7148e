import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ownFile } from '#core/own-file.ts';

const EXAMPLES = ownFile('submissions/examples/');

/** The sample strategies that come with Joute. */
export async function readSamples(): Promise<{ fileName: string; bytes: Buffer }[]> {
  const names = (await readdir(EXAMPLES)).filter((name) => /^IATeam\d+\.ts$/.test(name)).sort();
  return Promise.all(
    names.map(async (fileName) => ({ fileName, bytes: await readFile(join(EXAMPLES, fileName)) })),
  );
}
