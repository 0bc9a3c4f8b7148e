import { printable } from '#core/text/text.ts';

/** Prints a result. Control characters are escaped, so that a strategy's text cannot control the terminal. */
export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

/** `printable` uses JSON's own escapes, so the output still parses to the same value. */
export function printJson(value: unknown): void {
  print(JSON.stringify(value));
}

export function warn(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}
