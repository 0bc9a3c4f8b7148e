import { join } from 'node:path';
import type { Command } from 'commander';
import { messageOf } from '#core/errors.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { parseJson, validate } from '../json.ts';
import { inputError, t } from '../language.ts';
import { warn } from '../output.ts';
import { quotePath } from '../shell.ts';
import { readText, writeText } from './files.ts';
import { isGameFolder } from './game-options.ts';
import { type SiteOptions, visit } from './site.ts';

const LARGEST_FILE = 256 * 2 ** 20;

/** The end of the address of a tournament's match, or of a friendly. */
const MATCH_PAGE = /\/(?:(?:m|matches)\/(\d+)|(?:f|friendlies)\/([\w-]+))\/?$/;

/** Reads a record from a file or from a match's address. */
export async function findRecord(
  source: string,
  options: SiteOptions,
  command: Command,
  number?: number,
): Promise<MatchRecord> {
  if (!/^https?:\/\//i.test(source)) return readRecord(source, number);
  return chooseRecord(source, [await download(source, options, command)], number);
}

export async function readRecord(path: string, number?: number): Promise<MatchRecord> {
  return chooseRecord(path, await readContents(path), number);
}

/** Runs a step of reading that file, and says that it is no record if the step throws. */
export function asRecord<Value>(path: string, step: () => Value): Value {
  try {
    return step();
  } catch (error) {
    throw inputError('{file} is not a match record. {why}', { file: path, why: messageOf(error) });
  }
}

/** The one or several matches of a file, which are yet to be validated. */
export async function readContents(path: string): Promise<unknown[]> {
  const text = await readText(path, LARGEST_FILE);
  const content = asRecord(path, () => parseJson(text)) as { matches?: unknown } | null;
  return Array.isArray(content?.matches) ? content.matches : [content];
}

/** In a file with several records, `number` chooses which, counting from 1. */
async function chooseRecord(path: string, matches: unknown[], number?: number): Promise<MatchRecord> {
  const count = matches.length;
  if (number === undefined && count > 1)
    throw inputError('{file} holds several matches. Save each in its own file, with "joute play --save".', {
      file: path,
    });
  if ((number ?? 1) > count)
    throw inputError('{file} holds only {count, plural, one {# match} other {# matches}}.', {
      file: path,
      count,
    });
  if (number !== undefined && count > 1)
    warn(t('Match {number} of {count}. Choose another with --match.', { number, count }));

  // The validator is imported only here, so that the other commands start faster.
  const { recordSchema } = await import('#core/match/record-schema.ts');
  return asRecord(path, () => validate(recordSchema, matches[(number ?? 1) - 1]));
}

async function download(address: string, options: SiteOptions, command: Command): Promise<unknown> {
  const url = URL.parse(address);
  const [, id, key] = MATCH_PAGE.exec(url?.pathname ?? '') ?? [];
  if (url === null || (id ?? key) === undefined)
    throw inputError(
      "That is not the address of a match. Open the match on the site, and copy that page's address.",
    );
  const { ask } = visit(url, options, command);
  return id === undefined
    ? (await ask('GET /friendlies/:key', { key })).record
    : ask('GET /matches/:id', { id });
}

export function writeRecord(path: string, record: MatchRecord): Promise<void> {
  return writeText(path, `${JSON.stringify(record)}\n`);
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
  for (const [index, record] of matches.entries()) await writeRecord(pathOf(index), record);
  const flag = isGameFolder(game) ? ` --game ${quotePath(game)}` : '';
  warn(
    t(
      'Saved {count, plural, one {# record} other {# records}}. To see the first: joute replay {path}{flag}',
      { count: matches.length, path: quotePath(pathOf(0)), flag },
    ),
  );
}
