import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import type { Interpreter } from '../protocol.ts';

/** An interpreter's files. They are read once, and every match's isolate shares them without a copy. */
export interface InterpreterFiles {
  readonly script: string;
  readonly files: Record<string, WebAssembly.Module | SharedArrayBuffer>;
}

export function readInterpreter({ script, files }: Interpreter): InterpreterFiles {
  const read = Object.entries(files).map(([name, path]) => [
    name,
    path.endsWith('.wasm') ? new WebAssembly.Module(readFileSync(path)) : readShared(path),
  ]);
  return { script: readFileSync(script, 'utf8'), files: Object.fromEntries(read) };
}

function readShared(path: string): SharedArrayBuffer {
  const bytes = new Uint8Array(new SharedArrayBuffer(statSync(path).size));
  const file = openSync(path, 'r');
  if (readSync(file, bytes) < bytes.length) throw new Error(`${path} could not be read whole`);
  closeSync(file);
  return bytes.buffer;
}
