import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { joute } from './joute.ts';
import { scratch } from './scratch.ts';

/** The problems that `joute verify` finds in a contest's archive. `change` may first alter its manifest. */
export async function verifyArchive(site, contestPath, change, words = []) {
  const { bytes } = await site.call('GET', `${contestPath}/archive.zip`);
  const files = unzipSync(bytes);
  const manifest = JSON.parse(strFromU8(files['contest.json']));
  change?.(manifest);
  const zip = join(scratch(), 'archive.zip');
  writeFileSync(
    zip,
    change ? zipSync({ ...files, 'contest.json': strToU8(JSON.stringify(manifest)) }) : bytes,
  );
  const { problems } = JSON.parse((await joute(['verify', zip, '--json', ...words])).stdout);
  return problems.filter((problem) => !(change && problem.startsWith('Checksums')));
}
