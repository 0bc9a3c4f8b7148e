import { readSync, writeSync } from 'node:fs';
import type { ChildMessage } from '../protocol.ts';

const NEWLINE = 10;
let buffer = Buffer.allocUnsafe(64 * 1024);

/** Reads one request, or returns `null` if the referee has gone. The referee never sends two without a reply. */
export function readLine(): string | null {
  let length = 0;
  do {
    if (length === buffer.length) buffer = Buffer.concat([buffer], 2 * length);
    const count = readSync(0, buffer, length, buffer.length - length, null);
    if (count === 0) return null;
    length += count;
  } while (buffer[length - 1] !== NEWLINE);
  return buffer.toString('utf8', 0, length - 1);
}

export function send(message: ChildMessage): void {
  const line = `${JSON.stringify(message)}\n`;
  let sent = writeSync(1, line);
  while (sent < Buffer.byteLength(line)) sent += writeSync(1, Buffer.from(line), sent);
}
