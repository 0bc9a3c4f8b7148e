import { fileURLToPath } from 'node:url';
import { ownFile } from '#core/own-file.ts';

/** The parts that run in another thread, process or isolate are separate bundles in dist/. */
export function builtFile(
  name: 'child' | 'compiler' | 'harness' | 'search' | 'watchdog' | 'web-globals',
): string {
  return fileURLToPath(ownFile(`dist/judge/${name}.${name === 'child' ? 'cjs' : 'js'}`));
}
