#!/usr/bin/env node
// Plain JavaScript for any Node from 18: it finds Node 24, installs and builds if due, then runs.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launch } from './launcher/launch.mjs';
import { ROOT } from './launcher/root.mjs';

await launch(async () => {
  // The teams' kit comes built, with nothing to build from.
  const build = existsSync(join(ROOT, 'scripts/build.mjs'))
    ? await (await import('./launcher/prepare.mjs')).prepareBuild()
    : join(ROOT, 'dist/kit');
  await import(pathToFileURL(join(build, 'cli/main.js')).href);
});
