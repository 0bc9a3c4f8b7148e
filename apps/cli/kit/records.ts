import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, messageOf } from '#core/errors.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { plural } from '#core/text/text.ts';
import { conform, parseJson } from '../json.ts';
import { warn } from '../output.ts';
import { attempt, readText } from './files.ts';
import { isGameFolder } from './game-options.ts';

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
  const { recordSchema } = await import('#core/match/record-schema.ts');
  return read(() => conform(recordSchema, matches[number - 1]));
}

/** The seed is in the name, so that only a repeat of a run overwrites its matches. */
export async function saveRecords(
  folder: string,
  matches: readonly MatchRecord[],
  { seed, game }: { seed: number; game: string },
): Promise<void> {
  const pathOf = (index: number): string => {
    const number = String(index + 1).padStart(String(matches.length).length, '0');
    return join(folder, `${matches[0].players.join('-')}-${seed}-${number}.json`);
  };
  for (const [index, record] of matches.entries()) {
    await attempt(`write ${pathOf(index)}`, writeFile(pathOf(index), `${JSON.stringify(record)}\n`));
  }
  warn(
    `Saved ${plural(matches.length, 'record')}. To see the first: joute replay "${pathOf(0)}"${isGameFolder(game) ? ` --game "${game}"` : ''}`,
  );
}
