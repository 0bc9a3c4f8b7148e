import { fileURLToPath } from 'node:url';
import { builtPath } from '#core/own-file.ts';

/** The parts that run in another thread, process or isolate are separate bundles in dist/. */
export function builtFile(
  name:
    | 'child'
    | 'guard'
    | 'harness'
    | 'projects'
    | 'search'
    | 'watchdog'
    | 'web-globals'
    | 'python/interpreter'
    | 'python/make-image'
    | 'testing'
    | 'hooks',
): string {
  return fileURLToPath(builtPath(`judge/${name}.${name === 'child' ? 'cjs' : 'js'}`));
}
