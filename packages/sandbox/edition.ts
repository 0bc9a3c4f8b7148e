import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import manifest from 'joute/package.json' with { type: 'json' };
import { builtPath } from '#core/own-file.ts';

/** The folders of a build that a joined machine runs. */
const FOLDERS = ['judge', 'judge/python'];

let edition: string | undefined;

/** A fingerprint of the code that judges. Two builds with one version number may still judge differently. */
export function judgeEdition(): string {
  edition ??= hashJudge();
  return edition;
}

function hashJudge(): string {
  const { version, dependencies } = manifest;
  const hash = createHash('sha256').update(
    `${version} ${dependencies['isolated-vm']} ${dependencies.pyodide}`,
  );
  for (const folder of FOLDERS.map(builtPath)) {
    const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
    for (const name of files.map((entry) => entry.name).sort()) hash.update(readFileSync(join(folder, name)));
  }
  return hash.digest('hex').slice(0, 12);
}
