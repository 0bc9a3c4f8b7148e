// Reads the matches in files and folders, one file at a time. It keeps none of their logs.
import { createHash } from 'node:crypto';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { EarlierMatch } from '#api/matches.ts';
import { InputError } from '#core/errors.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { recordSchema } from '#core/match/record-schema.ts';
import { validate } from '../../json.ts';
import { inputError, t } from '../../language.ts';
import { warn } from '../../output.ts';
import { explainFileError } from '../files.ts';
import { asFileName, readFileName } from '../match-files.ts';
import { type Origin, originSchema } from '../origin.ts';
import { isFolder } from '../project.ts';
import { asRecord, readContents } from '../records.ts';

export interface SavedMatch extends Origin {
  readonly file: string;
  /** In a file that holds several, it counts from 1. */
  readonly number?: number;
  readonly record: MatchRecord;
  readonly from?: EarlierMatch;
}

interface Copy extends SavedMatch {
  /** What the site calls it, if the file tells. */
  readonly name?: string;
  readonly savedAt: number;
}

const byName = new Intl.Collator('en', { numeric: true }).compare;

/** Each match comes once, oldest first. There is at least one. */
export async function readSavedMatches(paths: readonly string[]): Promise<SavedMatch[]> {
  const copies: Copy[] = [];
  const passedOver: string[] = [];
  for (const path of paths) {
    const isNamed = !isFolder(path);
    for await (const file of isNamed ? [path] : jsonFilesIn(path)) {
      try {
        for (const copy of await readFile(file)) copies.push(copy);
      } catch (error) {
        if (isNamed || !(error instanceof InputError)) throw error;
        passedOver.push(error.message);
      }
    }
  }
  if (passedOver.length > 0)
    warn(
      t('Passed over {count, plural, one {# file} other {# files}}. {first}', {
        count: passedOver.length,
        first: passedOver[0],
      }),
    );
  if (copies.length === 0)
    throw inputError(
      'There is no saved match in {paths}. Get some with "joute fetch", or "joute play --save".',
      {
        paths: paths.join(', '),
      },
    );
  return withoutRepeats(copies).sort((a, b) => (a.id ?? 0) - (b.id ?? 0));
}

/** A link to a folder is not followed, since it may lead round in a circle. */
async function* jsonFilesIn(folder: string): AsyncGenerator<string> {
  const entries = await explainFileError(
    t('read {path}', { path: folder }),
    readdir(folder, { withFileTypes: true }),
  );
  for (const entry of entries.sort((a, b) => byName(a.name, b.name))) {
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
    const path = join(folder, entry.name);
    if (entry.isDirectory()) yield* jsonFilesIn(path);
    else if (/\.json$/i.test(entry.name) && (entry.isFile() || entry.isSymbolicLink())) yield path;
  }
}

async function readFile(file: string): Promise<Copy[]> {
  const contents = await readContents(file);
  const { mtimeMs: savedAt } = await stat(file);
  return contents.map((content, index) => {
    const [whole, stated] = asRecord(
      file,
      () => [validate(recordSchema, content), validate(originSchema, content)] as const,
    );
    const record = { ...whole, logs: whole.logs.map(() => '') };
    const origin =
      stated.purpose === undefined ? { ...readFileName(file, record, stated), ...stated } : stated;
    const { id, key, contest, tournament } = origin;
    const from =
      stated.key !== undefined ? { friendly: stated.key } : tournament && id ? { match: id } : undefined;
    return {
      ...origin,
      file,
      number: contents.length > 1 ? index + 1 : undefined,
      record,
      from,
      name: key !== undefined ? asFileName(key) : from && `${contest}/${id}`,
      savedAt,
    };
  });
}

/** Of several copies, the one that says most counts, and then the newest: a rejudge or a new name may have changed it. */
function withoutRepeats(copies: readonly Copy[]): Copy[] {
  const says = ({ name, team }: Copy): number => Number(name !== undefined) + Number(team !== undefined);
  const seen = new Set<string>();
  const kept = new Set<Copy>();
  for (const copy of copies.toSorted((a, b) => says(b) - says(a) || b.savedAt - a.savedAt)) {
    const { game, settings, players, seed, secret, moves, reason } = copy.record;
    const play = createHash('sha256')
      .update(JSON.stringify([game, settings, players, seed, secret, moves, reason]))
      .digest('base64');
    if (!seen.has(copy.name ?? play)) kept.add(copy);
    seen.add(play).add(copy.name ?? play);
  }
  if (kept.size < copies.length)
    warn(
      t('Left out {count, plural, one {# copy} other {# copies}} of a match that is already counted.', {
        count: copies.length - kept.size,
      }),
    );
  return copies.filter((copy) => kept.has(copy));
}
