// The little of PostgreSQL's wire format that the gateway has to read.

export const code = (letter: string): number => letter.charCodeAt(0);
/** A first message has no type, and its length begins with a zero. */
export const STARTUP = 0;
const ENDS_A_QUERY = [STARTUP, code('Q'), code('S')];
export const PARSE = code('P');
export const NOTIFICATION = code('A');
export const READY = code('Z');
export const IDLE = code('I');
export const ERROR = code('E');

/** The whole messages at the start of `bytes`, in PostgreSQL's wire format. */
export function* messages(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start + 5 <= bytes.length; ) {
    const header = bytes[start] === STARTUP ? 0 : 1;
    const end = start + header + bytes.readUInt32BE(start + header);
    if (end > bytes.length) return;
    yield bytes.subarray(start, end);
    start = end;
  }
}

/** How many bytes the first query takes, or 0 if it has not all arrived. */
export function queryLength(bytes: Buffer): number {
  let length = 0;
  for (const message of messages(bytes)) {
    length += message.length;
    if (ENDS_A_QUERY.includes(message[0])) return length;
  }
  return 0;
}

/** A first message has eight bytes of length and version, and then names and values that each end with a zero. */
export function applicationIn(startup: Buffer): string {
  const words = startup.toString('utf8', 8).split('\0');
  return words.find((_, index) => index % 2 === 1 && words[index - 1] === 'application_name') ?? '';
}
