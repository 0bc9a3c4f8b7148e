import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, messageOf } from '#core/errors.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { plural } from '#core/text/text.ts';
import { parseJson, validate } from '../json.ts';
import { warn } from '../output.ts';
import { explainFileError, readText } from './files.ts';
import { isGameFolder } from './game-options.ts';

const LARGEST_FILE = 256 * 2 ** 20;

/** Reads a record. In a file with several, `number` chooses which, counting from 1. */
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

  // The validator is imported only here, so that the other commands start faster.
  const { recordSchema } = await import('#core/match/record-schema.ts');
  return read(() => validate(recordSchema, matches[number - 1]));
}

/** Saves one file for each match. Its name has the seed, so only a repeat of the same run overwrites it. */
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
    await explainFileError(`write ${pathOf(index)}`, writeFile(pathOf(index), `${JSON.stringify(record)}\n`));
  }
  warn(
    `Saved ${plural(matches.length, 'record')}. To see the first: joute replay "${pathOf(0)}"${isGameFolder(game) ? ` --game "${game}"` : ''}`,
  );
}
