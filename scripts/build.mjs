// Builds Joute into the folder that it is given. The launcher runs this whenever a source has changed.
import * as vite from 'vite';
import { buildArchivePage } from './build/archive-page.mjs';
import { writeJavaScriptTypes } from './build/javascript-types.mjs';
import { bundlePrismaRuntime, generateClient } from './build/prisma.mjs';
import { bundlePrograms } from './build/programs.mjs';
import { siteConfig } from './build/site.mjs';

const [folder] = process.argv.slice(2);

generateClient();
await Promise.all([
  bundlePrograms(folder),
  bundlePrismaRuntime(folder),
  writeJavaScriptTypes(folder),
  vite.build(siteConfig(folder)),
  buildArchivePage(folder),
]);
