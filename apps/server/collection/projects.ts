// Finds the files that a collected strategy imports.

import type { TeamState } from '#api/organizing.ts';
import { InputError } from '#core/errors.ts';
import type { StrategyFile } from '#core/game/loaded-game.ts';
import { lookUp } from '#core/ids.ts';
import { LIMITS } from '#core/limits.ts';
import { followImports } from '#sandbox/project/imports.ts';
import { looseName, packProject } from '#sandbox/project/upload.ts';
import { attemptsWithStrategy, type Candidate, sourcesOf } from './attempts.ts';
import type { CollectedFile } from './files.ts';
import type { Attempt } from './origins.ts';

/** Many strategies may import the same large file. Past this, a team's further ones count as too large. */
const BYTES_PER_TEAM = 16 * LIMITS.fileBytes;

/** What a browser or a platform adds to a name that it has seen before, as in `grid (1).ts`. */
const COPY_NUMBER = / ?\(\d+\)(?=\.\w+$)/;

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

type Team = TeamState | undefined;

export class Projects {
  readonly #files: readonly CollectedFile[];
  readonly #candidates: readonly Candidate[];
  readonly #withStrategy: ReadonlySet<Attempt | undefined>;
  /** Each attempt's files by their own paths. Those with no author are together. */
  readonly #places = new Map<Attempt | undefined, Map<string, number>>();
  readonly #teamsIn = new Map<string, Set<Team>>();
  readonly #spent = new Map<Team, number>();

  constructor(files: readonly CollectedFile[], candidates: readonly Candidate[]) {
    this.#files = files;
    this.#candidates = [...candidates];
    this.#withStrategy = attemptsWithStrategy(candidates);
    for (const [place, { team, origin }] of candidates.entries()) {
      const { attempt, path, isPlatformFile, isReplaced } = origin;
      if (isPlatformFile || isReplaced) continue;
      const places = this.#places.get(attempt) ?? new Map<string, number>();
      this.#places.set(attempt, places.set(looseName(path), place).set(path, place));
      if (attempt === undefined && team !== undefined)
        for (const folder of foldersOf(path))
          this.#teamsIn.set(folder, (this.#teamsIn.get(folder) ?? new Set()).add(team));
    }
    // An attempt's only copy of a file stands for that file. Of several, nothing says which is the newest.
    for (const [attempt, places] of this.#places) {
      if (attempt === undefined) continue;
      const copies = Map.groupBy(new Set(places.values()), (place) =>
        looseName(candidates[place].origin.path.replace(COPY_NUMBER, '')),
      );
      for (const [name, [place, ...others]] of copies) if (others.length === 0) places.set(name, place);
    }
  }

  /** Its paths are the student's own, so nothing that a platform wrote of the author is stored. */
  async gather(place: number): Promise<Gathered | 'too-large'> {
    const { team, origin } = this.#candidates[place];
    const { top, sources } = this.#reachOf(this.#candidates[place]);
    const parts: number[] = [];
    const read = async (inside: string): Promise<Uint8Array | null> => {
      const found = sources
        .map((places) => places?.get(top + inside) ?? places?.get(looseName(top + inside)))
        .find((each) => each !== undefined);
      const bytes = found === undefined ? undefined : this.#files[found].content;
      if (!(bytes instanceof Uint8Array)) return null;
      this.#spent.set(team, (this.#spent.get(team) ?? 0) + bytes.length);
      if (lookUp(this.#spent, team) > BYTES_PER_TEAM) throw new InputError('Too many large projects');
      parts.push(found as number);
      return bytes;
    };
    try {
      const content = this.#files[place].content as Uint8Array;
      const project = await followImports(origin.path.slice(top.length), content, read);
      return { upload: await packProject(project), parts };
    } catch (error) {
      if (error instanceof InputError) return 'too-large';
      throw error;
    }
  }

  /** No import can reach a rival's files. With no author, a project is the outermost folder with nothing of another team's. */
  #reachOf({ team, origin: { attempt, path } }: Candidate): {
    top: string;
    sources: (Map<string, number> | undefined)[];
  } {
    if (attempt !== undefined) {
      const all = [...this.#places.keys()].filter((each) => each !== undefined);
      return {
        top: '',
        sources: sourcesOf(attempt, all, this.#withStrategy).map((each) => this.#places.get(each)),
      };
    }
    const top = foldersOf(path).find((folder) =>
      [...(this.#teamsIn.get(folder) ?? [])].every((each) => each === team),
    );
    return top === undefined ? { top: '', sources: [] } : { top, sources: [this.#places.get(undefined)] };
  }
}
