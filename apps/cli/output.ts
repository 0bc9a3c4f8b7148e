import { printable } from '#core/text/text.ts';
import { told } from './language.ts';

/** Prints a result. Control characters are escaped, so that a strategy's text cannot control the terminal. */
export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

/** Prints our own words, in the person's language. */
export function say(text: string): void {
  print(told(text));
}

/** `printable` uses JSON's own escapes, so the output still parses to the same value. */
export function printJson(value: unknown): void {
  print(JSON.stringify(value));
}

export function warn(text: string): void {
  process.stderr.write(`${printable(told(text))}\n`);
}
