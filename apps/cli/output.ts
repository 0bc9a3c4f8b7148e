import { printable } from '#core/text/text.ts';

/** A result. It may hold a strategy's text, which must not steer the terminal. */
export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

/** What `printable` escapes, it escapes as JSON does, so the value is unchanged. */
export function printJson(value: unknown): void {
  print(JSON.stringify(value));
}

export function warn(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}
