import { LIMITS } from '#core/limits.ts';

const CUT_MARK = `\n[log cut at ${LIMITS.logBytes / 1024} KB]\n`;

/** A decision's log as it is kept: at most the limit in UTF-8, the mark included. */
export function capLog(log: string): string {
  if (Buffer.byteLength(log) <= LIMITS.logBytes) return log;
  const { read } = new TextEncoder().encodeInto(log, new Uint8Array(LIMITS.logBytes - CUT_MARK.length));
  return log.slice(0, read) + CUT_MARK;
}
