import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect } from 'vitest';
import { builtPath } from '#core/own-file.ts';
import { ROOT } from './joute.ts';
import { scratch } from './scratch.ts';

const COPIED =
  'apps docs packages prisma scripts submissions LICENSE package.json package-lock.json tsconfig.json';

/** An installed and built copy of this checkout, whose files a test may change. */
export function copyCheckout() {
  const cwd = scratch();
  for (const name of COPIED.split(' ')) cpSync(join(ROOT, name), join(cwd, name), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(cwd, 'node_modules'), 'junction');
  const build = builtPath('');
  cpSync(build, join(cwd, 'dist', basename(build)), { recursive: true });

  /** Replaces `before` in that file, and gives the number of its line. */
  function edit(path, before, after) {
    const text = readFileSync(join(cwd, path), 'utf8');
    expect(text).toContain(before);
    writeFileSync(join(cwd, path), text.replace(before, after));
    return text.slice(0, text.indexOf(before)).split('\n').length;
  }
  return { cwd, bin: join(cwd, 'scripts/joute.mjs'), edit };
}
