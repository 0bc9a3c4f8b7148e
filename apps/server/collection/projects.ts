// Finds the files that belong with a collected strategy.

import type { TeamState } from '#api/organizing.ts';
import { InputError } from '#core/errors.ts';
import type { StrategyFile } from '#core/game/loaded-game.ts';
import { lookUp } from '#core/ids.ts';
import { looseName } from '#core/text/text.ts';
import { isSecret } from '#sandbox/project/clutter.ts';
import { type FolderFile, folderOf, foldersOf } from '#sandbox/project/folder.ts';
import { gatherLoose, type Surroundings } from '#sandbox/project/loose.ts';
import { packProject } from '#sandbox/project/upload.ts';
import { attemptsWithStrategy, type Candidate, sourcesOf } from './attempts.ts';
import type { CollectedFile } from './files.ts';
import type { Attempt } from './origins.ts';

/** Many strategies may import the same large file. Past this many times the size limit, a team's further ones count as too large. */
const PROJECTS_PER_TEAM = 16;

/** What a browser or a platform adds to a name that it has seen before, as in `grid (1).ts`. */
const COPY_NUMBER = / ?\(\d+\)(?=\.\w+$)/;

export interface Gathered {
  /** The strategy's one file, or a zip of its project. */
  readonly upload: StrategyFile;
  /** Its other files, by their places in the collection. */
  readonly parts: readonly number[];
}

type Team = TeamState | undefined;

export class Projects {
  readonly #files: readonly CollectedFile[];
  readonly #candidates: readonly Candidate[];
  readonly #withStrategy: ReadonlySet<Attempt | undefined>;
  /** Each attempt's files by their own paths. Those with no author are together. */
  readonly #places = new Map<Attempt | undefined, Map<string, number>>();
  readonly #teamsIn = new Map<string, Set<Team>>();
  readonly #spent = new Map<Team, number>();
  readonly #surroundings: Omit<Surroundings, 'isOwnFolder'>;

  constructor(
    files: readonly CollectedFile[],
    candidates: readonly Candidate[],
    surroundings: Omit<Surroundings, 'isOwnFolder'>,
  ) {
    this.#surroundings = surroundings;
    this.#files = files;
    this.#candidates = [...candidates];
    this.#withStrategy = attemptsWithStrategy(candidates);
    for (const [place, { team, origin }] of candidates.entries()) {
      const { attempt, path, isPlatformFile, isReplaced } = origin;
      if (isPlatformFile || isReplaced || isSecret(path)) continue;
      const places = this.#places.get(attempt) ?? new Map<string, number>();
      this.#places.set(attempt, places.set(path, place));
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
      for (const [place, ...others] of copies.values())
        if (others.length === 0) places.set(candidates[place].origin.path.replace(COPY_NUMBER, ''), place);
    }
  }

  /** Its paths are the student's own, so nothing that a platform wrote of the author is stored. */
  async gather(place: number): Promise<Gathered | 'too-large'> {
    const { team, origin } = this.#candidates[place];
    const { top, sources } = this.#reachOf(this.#candidates[place]);
    const places = new Map<string, number>();
    // A newer attempt's file replaces an older one's, whatever their capitals.
    const newer = new Set<string>();
    for (const source of sources) {
      const below = [...(source ?? [])].filter(
        ([path]) => path.startsWith(top) && !newer.has(looseName(path)),
      );
      for (const [path, found] of below) places.set(path.slice(top.length), found);
      for (const [path] of below) newer.add(looseName(path));
    }
    const files = [...places].flatMap(([path, found]): FolderFile[] => {
      const { content } = this.#files[found];
      if (typeof content === 'string' || this.#candidates[found].fate === 'left-out') return [];
      return [{ path, size: content.length, read: async () => content }];
    });
    try {
      const limit = PROJECTS_PER_TEAM * this.#surroundings.bounds.bytes;
      if ((this.#spent.get(team) ?? 0) > limit) return 'too-large';
      const content = this.#files[place].content as Uint8Array;
      const project = await gatherLoose(origin.path.slice(top.length), content, folderOf(files), {
        ...this.#surroundings,
        // The server's folder, or a heap of loose files, may hold anything.
        isOwnFolder: origin.attempt !== undefined || top !== '',
      });
      const others = [...project.files].slice(1);
      this.#spent.set(
        team,
        others.reduce((sum, [, { length }]) => sum + length, this.#spent.get(team) ?? 0),
      );
      return { upload: await packProject(project), parts: others.map(([path]) => lookUp(places, path)) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#spent.set(team, (this.#spent.get(team) ?? 0) + this.#surroundings.bounds.bytes);
      return 'too-large';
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
    const top = foldersOf(path)
      .slice(path.includes('/') ? 1 : 0)
      .find((folder) => [...(this.#teamsIn.get(folder) ?? [])].every((each) => each === team));
    return top === undefined ? { top: '', sources: [] } : { top, sources: [this.#places.get(undefined)] };
  }
}
