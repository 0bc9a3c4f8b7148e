const { fromCharCode } = String;
const BEYOND_ASCII = /[^\0-\x7f]/;
export const PAGE = 2 ** 16;

/** A text's UTF-8, with one byte in each character. An isolate has no TextEncoder. */
function utf8Of(text: string): string {
  return BEYOND_ASCII.test(text) ? unescape(encodeURIComponent(text.toWellFormed())) : text;
}

function copy(utf8: string, bytes: Uint8Array, address: number): void {
  for (let index = 0; index < utf8.length; index++) bytes[address + index] = utf8.charCodeAt(index);
}

function decodeRun(run: string): string {
  try {
    return decodeURIComponent(escape(run));
  } catch {
    return '\uFFFD';
  }
}

/** Python's memory, as numbers and as C's texts. The three views are replaced whenever it grows. */
export class Heap {
  bytes!: Uint8Array;
  words!: Uint32Array;
  view!: DataView;
  #memory!: WebAssembly.Memory;

  attach(memory: WebAssembly.Memory): void {
    this.#memory = memory;
    const { buffer } = memory;
    this.bytes = new Uint8Array(buffer);
    this.words = new Uint32Array(buffer);
    this.view = new DataView(buffer);
  }

  growTo(size: number): void {
    this.#memory.grow(Math.ceil((size - this.bytes.length) / PAGE));
    this.attach(this.#memory);
  }

  /** Without a length, the text ends at its NUL. */
  read(address: number, length?: number): string {
    const { bytes } = this;
    let end = address + (length ?? 0);
    if (length === undefined) while (bytes[end] > 0) end++;
    let text = '';
    // A move is quicker to read by the byte, and a long text would make a deep rope.
    if (end - address < 13) for (let at = address; at < end; at++) text += fromCharCode(bytes[at]);
    else
      for (let at = address; at < end; at += 1024)
        text += Reflect.apply(fromCharCode, null, bytes.subarray(at, Math.min(end, at + 1024)));
    return BEYOND_ASCII.test(text) ? text.replace(/[\x80-\xff]+/g, decodeRun) : text;
  }

  /** Writes a text and its NUL where `place` says, given their size. It gives that address, which is 0 if there is no room. */
  write(text: string, place: (size: number) => number): number {
    const utf8 = utf8Of(text);
    const address = place(utf8.length + 1);
    if (address === 0) return 0;
    copy(utf8, this.bytes, address);
    this.bytes[address + utf8.length] = 0;
    return address;
  }
}
