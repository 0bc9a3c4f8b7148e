import type { ZodType } from 'zod';
import { InputError, messageOf } from '#core/errors.ts';
import { inputError } from './language.ts';

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw inputError('It is not JSON: {error}.', { error: messageOf(error) });
  }
}

/** Validates `content`. Throws an InputError that names the first field that does not fit the schema. */
export function validate<Value>(schema: ZodType<Value>, content: unknown): Value {
  const { data, error } = schema.safeParse(content);
  if (error === undefined) return data;
  throw new InputError(`${[...error.issues[0].path, error.issues[0].message].join(': ')}.`);
}

/** Writes indented JSON, for a file that a person may open. */
export function makeJson(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
