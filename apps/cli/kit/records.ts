import { InputError, messageOf } from '#core/errors.ts';
import type { MatchRecord } from '#core/record.ts';
import { plural } from '#core/text.ts';
import { conform, parseJson } from '../json.ts';
import { warn } from '../output.ts';
import { readText } from './files.ts';

const LARGEST_FILE = 256 * 2 ** 20;

/** A file of one record, or the match of that number in a file of several. */
export async function readRecord(path: string, number: number): Promise<MatchRecord> {
  const text = await readText(path, LARGEST_FILE);
  const read = <Value>(step: () => Value): Value => {
    try {
      return step();
    } catch (error) {
      throw new InputError(`${path} is not a match record. ${messageOf(error)}`);
    }
  };
  const content = read(() => parseJson(text)) as { matches?: unknown } | null;
  const matches = Array.isArray(content?.matches) ? content.matches : [content];
  if (number > matches.length)
    throw new InputError(`${path} holds only ${plural(matches.length, 'match', 'matches')}.`);
  if (matches.length > 1) warn(`Match ${number} of ${matches.length}. Choose another with --match.`);

  // Loaded late, since no other command of the kit needs the validator.
  const { recordSchema } = await import('#core/record-schema.ts');
  return read(() => conform(recordSchema, matches[number - 1]));
}
