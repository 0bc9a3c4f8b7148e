import { fileURLToPath } from 'node:url';

/** The parts that run in another thread, process or isolate are separate bundles in dist/. */
export function builtFile(name: 'child' | 'compiler' | 'harness' | 'search' | 'watchdog'): string {
  return fileURLToPath(new URL(`dist/judge/${name}.js`, import.meta.resolve('joute/package.json')));
}
