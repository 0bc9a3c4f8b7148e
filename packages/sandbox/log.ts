import { LIMITS } from '#core/limits.ts';

const CUT_MARK = `\n[log cut at ${LIMITS.logBytes / 1024} KB]\n`;

/** Cuts a decision's log so that it fits the limit in UTF-8 bytes, including the mark that says it was cut. */
export function capLog(log: string): string {
  if (Buffer.byteLength(log) <= LIMITS.logBytes) return log;
  const { read } = new TextEncoder().encodeInto(log, new Uint8Array(LIMITS.logBytes - CUT_MARK.length));
  return log.slice(0, read) + CUT_MARK;
}
