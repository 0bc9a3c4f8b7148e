// Which team a collected file belongs to, and how likely it is to be that team's strategy.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { TeamState } from '#api/organizing.ts';
import type { CollectedRow } from '#api/submissions.ts';
import { LANGUAGES, languageOf } from '#core/languages.ts';
import { definesEntry, isBinary } from '#sandbox/project/reading.ts';
import { type Directory, teamsOf } from './directory.ts';
import { readFileName } from './file-names.ts';
import type { CollectedFile } from './files.ts';
import type { Attempt, Origin } from './origins.ts';

/** Where an attempt has several files for a team, only those of the best standing compete. */
export const STANDING = { given: 4, named: 3, defines: 2, mentions: 1, published: 0 };

interface Owner {
  readonly team?: TeamState;
  /** Set only for a file that is left out whatever the other files are. */
  readonly fate?: CollectedRow['fate'];
  readonly candidates?: readonly TeamState[];
}

export interface Guess extends Owner {
  readonly isStrategy: boolean;
  /** It has a strategy's code under a name that cannot be used, such as `bot.txt`. */
  readonly hasCode?: boolean;
  /** Set only for a strategy that has a team. */
  readonly standing?: number;
}

export function guessOwner(
  { attempt, path, isPlatformFile, isReplaced }: Origin,
  content: CollectedFile['content'],
  directory: Directory,
): Guess {
  if (isPlatformFile) return { isStrategy: false, team: attempt?.team, fate: 'platform-file' };
  const fileName = String(path.split('/').at(-1));
  const { extension, entryFunction } = LANGUAGES[languageOf(fileName)];
  const isSource = fileName.toLowerCase().endsWith(extension);
  const number = isSource ? readFileName(fileName).number : undefined;
  const isUnread = typeof content === 'string';
  const isStrategy =
    number !== undefined || (isSource && (isUnread || legacyHookDecode(content).includes(entryFunction)));

  const owner =
    attempt === undefined
      ? byNames(textsOf(path), number, directory)
      : byAuthor(attempt, path, number, directory);
  const { team } = owner;
  if (isReplaced) return { isStrategy, team, fate: 'earlier-attempt' };
  if (!isStrategy) {
    const hasCode =
      !isUnread &&
      !isBinary(content) &&
      !/\.md$/i.test(path) &&
      Object.values(LANGUAGES).some((language) => definesEntry(fileName + language.extension, content));
    return { isStrategy, hasCode, team, fate: 'misnamed' };
  }
  if (team === undefined) return { isStrategy, ...owner };
  const defines = isUnread || definesEntry(fileName, content);
  return {
    isStrategy,
    team,
    standing: directory.hasNumber(team, number)
      ? STANDING.named
      : defines
        ? STANDING.defines
        : STANDING.mentions,
  };
}

/** A path's zip, its folders, and what stands before the file's own name. */
function textsOf(path: string): string[] {
  const names = path.split('/');
  const { prefix } = readFileName(String(names.pop()));
  return [...(names.length > 0 ? names : ['']), prefix];
}

/** The author decides. Of all that a student may call a file, only another team's number puts that in doubt. */
function byAuthor(attempt: Attempt, path: string, number: number | undefined, directory: Directory): Owner {
  const { team, candidates, author, download } = attempt;
  const named = directory.teamsNumbered(number);
  if (team !== undefined)
    return named.length === 0 || directory.hasNumber(team, number)
      ? { team }
      : { fate: 'disputed', candidates: [team, ...named] };
  if (candidates.length > 0) return { fate: 'disputed', candidates };

  const around = download.length > 0 ? download : [''];
  if (author.isGuessed) return byNames([...around, author.name, ...textsOf(path)], number, directory);
  if (directory.hasStudents) {
    // Nobody can be called a stranger to a team whose students have no names here.
    const unlisted = named.filter(({ members }) => members.every(({ name }) => name === ''));
    return unlisted.length > 0 ? { fate: 'disputed', candidates: unlisted } : { fate: 'unknown-author' };
  }
  // With no class list, nobody is known. A student's `alpha_beta.ts` is still not the team Alpha's.
  const owner = byNames(around, number, directory);
  if (owner.fate !== 'misnamed') return owner;
  const suggested = [author.name, ...textsOf(path)].flatMap((text) => directory.find(text));
  return suggested.length > 0 ? { fate: 'disputed', candidates: union(suggested) } : owner;
}

/** With no author, the file's number and the names around it must agree. */
function byNames(
  [zipName, ...texts]: readonly string[],
  number: number | undefined,
  directory: Directory,
): Owner {
  const inside = [
    ...(number === undefined ? [] : [new Set(directory.teamsNumbered(number))]),
    ...texts.flatMap((text) => directory.find(text)),
  ];
  // A zip is often named after a course and a class, and a login may be any word. They count only when nothing else tells.
  const logins = (): Set<TeamState>[] =>
    texts
      .flatMap((text) => [text, ...text.split(/[-_ ]/)])
      .map((word) => new Set(teamsOf(directory.holdersOfWord(word))))
      .filter(({ size }) => size > 0);
  const outside = inside.length > 0 ? inside : directory.find(zipName);
  const clues = outside.length > 0 ? outside : logins();
  const candidates = union(clues);
  const agreed = directory.inClass(
    candidates.filter((team) => clues.every((clue) => clue.has(team))),
    [zipName, ...texts],
  );
  if (agreed.length === 1) return { team: agreed[0] };
  if (candidates.length > 0) return { fate: 'disputed', candidates };
  return number === undefined ? { fate: 'misnamed', candidates } : { fate: 'no-team' };
}

const union = (sets: readonly ReadonlySet<TeamState>[]): TeamState[] => [
  ...new Set(sets.flatMap((set) => [...set])),
];
