import { readSync, writeSync } from 'node:fs';
import type { ChildMessage } from '../protocol.ts';

const NEWLINE = 10;
let buffer = Buffer.allocUnsafe(64 * 1024);
/** What was read past the end of the last line. */
let ahead = buffer.subarray(0, 0);

/** Reads one request, or returns `null` if the referee has gone. The referee never sends two without a reply. */
export function readLine(): string | null {
  let length = 0;
  let end: number;
  do {
    if (length === buffer.length) buffer = Buffer.concat([buffer], 2 * length);
    const count = readSync(0, buffer, length, buffer.length - length, null);
    if (count === 0) return null;
    end = buffer.subarray(0, length + count).indexOf(NEWLINE, length);
    length += count;
  } while (end < 0);
  ahead = buffer.subarray(end + 1, length);
  return buffer.toString('utf8', 0, end);
}

/** Reads the next of the files that are attached to the last request. */
export function readBytes(size: number): ArrayBuffer {
  const bytes = new Uint8Array(size);
  let length = ahead.copy(bytes);
  ahead = ahead.subarray(length);
  while (length < size) {
    const count = readSync(0, bytes, length, size - length, null);
    if (count === 0) throw new Error('The referee has gone');
    length += count;
  }
  return bytes.buffer;
}

export function send(message: ChildMessage): void {
  const line = `${JSON.stringify(message)}\n`;
  let sent = writeSync(1, line);
  while (sent < Buffer.byteLength(line)) sent += writeSync(1, Buffer.from(line), sent);
}
