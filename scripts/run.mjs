// Runs a development tool (vitest, biome, tsc) on a checkout that is installed.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { launch } from './launcher/launch.mjs';
import { handOver } from './launcher/node.mjs';
import { ROOT } from './launcher/root.mjs';

/** @type {Record<string, string>} */
const PACKAGES = { vitest: 'vitest', biome: '@biomejs/biome', tsc: 'typescript' };
const [tool, ...toolArguments] = process.argv.slice(2);

await launch(async () => {
  await (await import('./launcher/prepare.mjs')).prepareTools();
  if (!(tool in PACKAGES)) return handOver(process.execPath, [tool, ...toolArguments], false);
  const folder = join(ROOT, 'node_modules', PACKAGES[tool]);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return handOver(process.execPath, [join(folder, bin[tool]), ...toolArguments], false);
});
