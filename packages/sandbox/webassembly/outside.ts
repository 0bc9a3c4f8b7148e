// What a strategy's imports give in plain Node, where it is debugged or tested.
import { isWasmName } from '#core/languages.ts';
import { WASI_MODULE } from '../provided.ts';
import { makeWasi } from './wasi.ts';

/** `name` is as in provided.ts. */
export function provideOutside(name: string, read: (path: string) => Uint8Array): unknown {
  if (name === WASI_MODULE)
    return makeWasi({
      now: () => performance.now(),
      epochMs: performance.timeOrigin,
      random: () => Math.random(),
      write: (text) => process.stdout.write(text),
    });
  const bytes = new Uint8Array(read(name));
  return isWasmName(name) ? new WebAssembly.Module(bytes) : bytes;
}
