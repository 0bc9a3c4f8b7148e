// What a collected file's path says about its team.
import type { TeamState } from '#api/organizing.ts';
import { lookKey } from '../teams/names.ts';

/** Also as a browser or a course platform renames it: `IATeam06 (1).TS`, `Smith_4711_IATeam6.ts`. */
const ENTRY_NAME = /IA[ _-]?Team[ _-]?(\d{1,4})(?!\d)/gi;
/** Moodle adds this to the names of the group and the student. */
const MOODLE_SUFFIX = /_\d+_assignsubmission_(?:file|onlinetext)/;
/** Canvas puts the student's name and two ids before the file's own name. */
const CANVAS_IDS = /_\d+_\d+_/;
/** A name in a path is looked for in runs of at most this many parts. */
const LONGEST_RUN = 8;

const wordsOf = (text: string): string[] => lookKey(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/** Splits `Sofia Team 2-Ada_IATeam01.ts` into the file's own number, 1, and the text that was put before its name. */
export function readFileName(fileName: string): { number?: number; prefix: string } {
  // The "ia Team 2" in "Sofia Team 2" is the end of a word. In "monIATeam02", the name begins anew.
  const found = [...fileName.matchAll(ENTRY_NAME)].findLast(
    ({ index, 0: text }) => !/\p{L}/u.test(fileName[index - 1] ?? '') || /^iateam/i.test(text),
  );
  return found === undefined
    ? { prefix: fileName.replace(/\.\w+$/, '') }
    : { number: Number(found[1]), prefix: fileName.slice(0, found.index) };
}

/** Splits the names in a path into those up to the student's own, which a platform wrote, and those that the student chose. */
export function splitAtAuthor(names: readonly string[]): [string[], string[]] {
  const mark = new RegExp(`${MOODLE_SUFFIX.source}|${CANVAS_IDS.source}`);
  const at = names.findIndex((name) => mark.test(name));
  if (at < 0) return [[...names], []];
  const [author, ...rest] = names[at].split(mark);
  return [
    [...names.slice(0, at), author],
    [...rest, ...names.slice(at + 1)],
  ];
}

/** Where a platform has put the author before each file's name, this makes a folder of that author. */
export function withAuthorAsFolder(path: string): string {
  return path.replace(new RegExp(`(${MOODLE_SUFFIX.source}_|${CANVAS_IDS.source})(?=[^/]+$)`), '/');
}

/** Finds teams in the names of folders and files, by their own names, their numbers and their members. */
export class Directory {
  /** By a name's letters and digits alone, since platforms drop or replace the rest. */
  readonly #teams = new Map<string, Set<TeamState>>();

  constructor(teams: readonly TeamState[]) {
    for (const team of teams) {
      const numbers = new Set([String(team.number), String(team.number).padStart(2, '0')]);
      const spellings = [
        wordsOf(team.name),
        ...[...numbers].flatMap((number) => ['iateam', 'team', 'equipe'].map((word) => [word, number])),
        ...team.members.flatMap(({ name, email }) => [...rotations(wordsOf(name)), wordsOf(email)]),
      ];
      for (const key of spellings.map((words) => words.join('')).filter(Boolean))
        this.#teams.set(key, (this.#teams.get(key) ?? new Set()).add(team));
    }
  }

  /** For each name in the text, the teams that it may mean. Two students may have the same name. */
  find(text: string): ReadonlySet<TeamState>[] {
    const parts = text
      .replace(/\.zip$/i, '')
      .split(/[-_]/)
      .map((part) => wordsOf(part).join(''));
    const found: ReadonlySet<TeamState>[] = [];
    // The longest name wins, so that "Les-Castors" is not also the team "Castors".
    for (let start = 0, end = 0; start < parts.length; start = Math.max(start + 1, end)) {
      for (end = Math.min(parts.length, start + LONGEST_RUN); end > start; end--) {
        const teams = this.#teams.get(parts.slice(start, end).join(''));
        if (teams === undefined) continue;
        found.push(teams);
        break;
      }
    }
    return found;
  }
}

/** A platform may put the last name first. */
function rotations(words: readonly string[]): string[][] {
  return words.slice(0, LONGEST_RUN).map((_, index) => [...words.slice(index), ...words.slice(0, index)]);
}
