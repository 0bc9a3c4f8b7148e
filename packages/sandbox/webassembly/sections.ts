// As much of WebAssembly's binary form as module.ts needs. It reads only modules that V8 has found valid.

export const SECTION = { custom: 0, import: 2, memory: 5, export: 7 } as const;
export const KIND = { function: 0, table: 1, memory: 2, global: 3, tag: 4 } as const;

const HEADER_BYTES = 8;

export interface Section {
  readonly id: number;
  readonly content: Uint8Array;
  /** Where its id lies in the module, and where the next section's does. */
  readonly start: number;
  readonly end: number;
}

export class Reader {
  readonly #bytes: Uint8Array;
  offset = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  byte(): number {
    return this.#bytes[this.offset++];
  }

  /** An unsigned LEB128. */
  number(): number {
    let value = 0;
    for (let weight = 1; ; weight *= 128) {
      const byte = this.byte();
      value += (byte & 127) * weight;
      if (!(byte & 128)) return value;
    }
  }

  /** A length, and that many bytes. */
  sized(): Uint8Array {
    const length = this.number();
    this.offset += length;
    return this.#bytes.subarray(this.offset - length, this.offset);
  }
}

export function* sectionsOf(module: Uint8Array): Generator<Section> {
  const reader = new Reader(module);
  reader.offset = HEADER_BYTES;
  while (reader.offset < module.length)
    yield { start: reader.offset, id: reader.byte(), content: reader.sized(), end: reader.offset };
}

/** Reads a section that is a count, and then that many items. */
export function itemsOf<Item>(section: Section | undefined, read: (reader: Reader) => Item): Item[] {
  if (section === undefined) return [];
  const reader = new Reader(section.content);
  return Array.from({ length: reader.number() }, () => read(reader));
}

export function numberBytes(value: number): Buffer {
  const bytes: number[] = [];
  let rest = value;
  for (; rest > 127; rest >>>= 7) bytes.push((rest & 127) | 128);
  return Buffer.from([...bytes, rest]);
}

export function sizedBytes(content: Uint8Array): Buffer {
  return Buffer.concat([numberBytes(content.length), content]);
}

export function listBytes(items: readonly Uint8Array[]): Buffer {
  return Buffer.concat([numberBytes(items.length), ...items]);
}

export function sectionBytes(id: number, content: Uint8Array): Buffer {
  return Buffer.concat([Buffer.of(id), sizedBytes(content)]);
}
