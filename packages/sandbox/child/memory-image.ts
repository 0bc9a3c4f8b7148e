// An image is an interpreter's memory once it has started. Its file has the number of pages, a byte for each that says
// whether it holds anything, and then the pages that do.
import { openSync, readSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { LIMITS } from '#core/limits.ts';

const PAGE = 2 ** 16;
const COUNT_SIZE = 4;
const BLANK = Buffer.alloc(PAGE);

function pagesOf(memory: Uint8Array): Uint8Array[] {
  return Array.from({ length: memory.length / PAGE }, (_, page) =>
    memory.subarray(page * PAGE, (page + 1) * PAGE),
  );
}

export function packImage(memory: Uint8Array): Buffer {
  const pages = pagesOf(memory);
  const count = Buffer.alloc(COUNT_SIZE);
  count.writeUInt32LE(pages.length);
  const isStored = Buffer.from(pages.map((page) => Number(!BLANK.equals(page))));
  return Buffer.concat([count, isStored, ...pages.filter((_, page) => isStored[page])]);
}

/**
 * Gives each match a memory that equals the image, in size and in every byte. The system takes five times as long to
 * supply new pages as to copy into old ones, so one memory is written over for as long as it does not grow.
 */
export class MemoryImage {
  readonly #path: string;
  /** It stays open and is read for each match, so all children share the system's one copy. */
  readonly #file: number;
  readonly #isStored: Buffer;
  #kept: { readonly memory: WebAssembly.Memory; readonly pages: Uint8Array[] } | undefined;

  constructor(path: string) {
    this.#path = path;
    this.#file = openSync(path, 'r');
    const count = this.#read(Buffer.alloc(COUNT_SIZE), 0).readUInt32LE();
    this.#isStored = this.#read(Buffer.alloc(count), COUNT_SIZE);
  }

  /** The isolate that had the memory before must have been disposed of. */
  restore(): WebAssembly.Memory {
    this.dropIfGrown();
    const isNew = this.#kept === undefined;
    this.#kept ??= this.#allocate();
    let position = COUNT_SIZE + this.#isStored.length;
    for (const [index, page] of this.#kept.pages.entries()) {
      if (this.#isStored[index]) position += this.#read(page, position).length;
      // A page that is only ever read takes up no memory.
      else if (!isNew && !BLANK.equals(page)) BLANK.copy(page);
    }
    return this.#kept.memory;
  }

  /** A memory cannot shrink. It is freed at once, or it would count against the next match. */
  dropIfGrown(): void {
    if (!this.#hasGrown()) return;
    this.#kept = undefined;
    collectGarbage();
  }

  #hasGrown(): boolean {
    // Its `buffer` may not yet know what another isolate did.
    return this.#kept !== undefined && this.#kept.memory.grow(0) !== this.#isStored.length;
  }

  #allocate(): { memory: WebAssembly.Memory; pages: Uint8Array[] } {
    const initial = this.#isStored.length;
    const maximum = initial + (LIMITS.heapMb * 2 ** 20) / PAGE;
    const memory = new WebAssembly.Memory({ initial, maximum, shared: true });
    return { memory, pages: pagesOf(new Uint8Array(memory.buffer)) };
  }

  #read<Bytes extends Uint8Array>(bytes: Bytes, position: number): Bytes {
    if (readSync(this.#file, bytes, 0, bytes.length, position) < bytes.length)
      throw new Error(`${this.#path} could not be read whole. Delete it, and Joute will make it again.`);
    return bytes;
  }
}

let gc: (() => void) | undefined;

function collectGarbage(): void {
  if (gc === undefined) {
    // The flag is set only for this one context, so that no isolate gets the function.
    setFlagsFromString('--expose-gc');
    gc = runInNewContext('gc') as () => void;
    setFlagsFromString('--no-expose-gc');
  }
  gc();
  // A collection frees its buffers in the background, and the next waits for that.
  gc();
}
