import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratch } from '../../../test/support/scratch.ts';
import { MemoryImage, packImage } from './memory-image.ts';

const SIZE = 6 * 2 ** 16;
const path = join(scratch(), 'a.image');
const marks = fc.array(fc.tuple(fc.nat(SIZE - 1), fc.nat(255)), { maxLength: 6 });

function mark(bytes, changes) {
  for (const [address, value] of changes) bytes[address] = value;
  return bytes;
}

test('whatever a match does to its memory, the next gets the image', () => {
  fc.assert(
    fc.property(marks, fc.array(fc.tuple(marks, fc.nat(4)), { maxLength: 4 }), (content, matches) => {
      const started = mark(Buffer.alloc(SIZE), content);
      writeFileSync(path, packImage(started));
      const image = new MemoryImage(path);
      let memory = image.restore();
      for (const [changes, luck] of matches) {
        mark(new Uint8Array(memory.buffer), changes);
        if (luck === 0) memory.grow(1);
        memory = image.restore();
        expect(started.equals(new Uint8Array(memory.buffer))).toBe(true);
      }
    }),
    { numRuns: 20 },
  );
});

test('an image that was cut short is refused', () => {
  writeFileSync(path, packImage(Buffer.alloc(SIZE, 1)));
  truncateSync(path, SIZE);
  expect(() => new MemoryImage(path).restore()).toThrow('could not be read whole');
});
