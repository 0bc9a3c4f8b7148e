import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import type { Interpreter } from '../protocol.ts';
import { MemoryImage } from './memory-image.ts';

/** An interpreter's files. They are read once, and every match's isolate shares them without a copy. */
export class InterpreterFiles {
  readonly script: string;
  readonly #files: Record<string, WebAssembly.Module | SharedArrayBuffer>;
  readonly #image: MemoryImage;

  constructor({ script, files, image }: Interpreter) {
    const read = Object.entries(files).map(([name, path]) => [
      name,
      path.endsWith('.wasm') ? new WebAssembly.Module(readFileSync(path)) : readShared(path),
    ]);
    this.script = readFileSync(script, 'utf8');
    this.#files = Object.fromEntries(read);
    this.#image = new MemoryImage(image);
  }

  /** What a `StartInterpreter` is given. */
  beginMatch(): object {
    return { ...this.#files, image: this.#image.restore() };
  }

  endMatch(): void {
    this.#image.dropIfGrown();
  }
}

function readShared(path: string): SharedArrayBuffer {
  const bytes = new Uint8Array(new SharedArrayBuffer(statSync(path).size));
  const file = openSync(path, 'r');
  if (readSync(file, bytes) < bytes.length) throw new Error(`${path} could not be read whole`);
  closeSync(file);
  return bytes.buffer;
}
