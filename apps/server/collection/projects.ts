// Finds the files that a collected strategy imports.

import { InputError } from '#core/errors.ts';
import type { StrategyFile } from '#core/game/loaded-game.ts';
import { lookUp } from '#core/ids.ts';
import { LIMITS } from '#core/limits.ts';
import { followImports } from '#sandbox/project/imports.ts';
import { looseName, packProject } from '#sandbox/project/upload.ts';
import { withAuthorAsFolder } from './clues.ts';
import type { CollectedFile } from './files.ts';

/** Many strategies may import the same large file. Past this, a team's further ones count as too large. */
const BYTES_PER_TEAM = 16 * LIMITS.fileBytes;

export interface Gathered {
  /** The strategy's one file, or a zip of its project. */
  readonly upload: StrategyFile;
  /** The files that it imports, by their places in the collection. */
  readonly parts: readonly number[];
}

/** The folders that hold a path, outermost first. The first is the whole collection. */
const foldersOf = (path: string): string[] => [
  '',
  ...Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1)),
];

export class Projects<Team> {
  readonly #files: readonly CollectedFile[];
  readonly #places = new Map<string, number>();
  readonly #teamsIn = new Map<string, Set<Team>>();
  readonly #spent = new Map<Team | undefined, number>();

  /** `teams` has each file's team, where that is known. */
  constructor(files: readonly CollectedFile[], teams: readonly (Team | undefined)[]) {
    this.#files = files;
    for (const [place, { path }] of files.entries()) {
      const spellings = [path, withAuthorAsFolder(path)];
      for (const each of spellings) this.#places.set(looseName(each), place).set(each, place);
      const team = teams[place];
      if (team !== undefined)
        for (const folder of foldersOf(spellings[1]))
          this.#teamsIn.set(folder, (this.#teamsIn.get(folder) ?? new Set()).add(team));
    }
  }

  /** A project is the outermost folder with nothing of another team's, so no import can reach a rival's files. */
  async gather(place: number, team: Team | undefined): Promise<Gathered | 'too-large'> {
    const { path: given, content } = this.#files[place];
    const path = withAuthorAsFolder(given);
    const top = foldersOf(path).find((folder) =>
      [...(this.#teamsIn.get(folder) ?? [])].every((each) => each === team),
    );
    const parts: number[] = [];
    const read = async (inside: string): Promise<Uint8Array | null> => {
      const found =
        top === undefined
          ? undefined
          : (this.#places.get(top + inside) ?? this.#places.get(looseName(top + inside)));
      const bytes = found === undefined ? undefined : this.#files[found].content;
      if (!(bytes instanceof Uint8Array)) return null;
      this.#spent.set(team, (this.#spent.get(team) ?? 0) + bytes.length);
      if (lookUp(this.#spent, team) > BYTES_PER_TEAM) throw new InputError('Too many large projects');
      parts.push(found as number);
      return bytes;
    };
    try {
      const project = await followImports(path.slice(top?.length), content as Uint8Array, read);
      return { upload: await packProject(project), parts };
    } catch (error) {
      if (error instanceof InputError) return 'too-large';
      throw error;
    }
  }
}
