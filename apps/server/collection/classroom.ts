// GitHub Classroom names a repository after the assignment and a login or a group, as in `final-aex1`.
// `gh classroom clone` puts them in `final-submissions/`, and Classroom Assistant puts `aex1/` in a dated folder.
import { type Directory, teamsOf } from './directory.ts';
import { type Folder, holdsDownload, type Platform } from './platform.ts';

const CLONES = /^(.+-)submissions(?:\.zip)?$/i;
const DATED = /-\d\d-\d\d-\d{4}(?:-\d\d){3}(?:\.zip)?$/i;
/** GitHub adds the branch to the name of a repository's zip. */
const ENDING = /(?:-main|-master)?(?:\.zip)?$/i;
const ASSIGNMENT = /^[a-z\d_-]*$/;

interface Naming {
  /** What stands before each author. */
  readonly prefix: string;
  readonly isGuessed?: boolean;
}

/** The organizer may have zipped the repositories without their folder. Then most of those with one prefix end in somebody. */
function guessNaming(
  repositories: readonly string[],
  { names }: Folder,
  directory: Directory,
): Naming | undefined {
  const readings = repositories
    .filter((name) => directory.teamsCalled(name).length + directory.studentsCalled(name).length === 0)
    .flatMap((name) =>
      [0, ...Array.from(name.matchAll(/-/g), ({ index }) => index + 1)].map((at) => ({
        prefix: name.slice(0, at),
        students: directory.holdersOfWord(name.slice(at)),
        teams: directory.teamsCalled(name.slice(at)),
      })),
    )
    .filter(({ prefix, students, teams }) => ASSIGNMENT.test(prefix) && students.length + teams.length > 0);
  const [best] = [...Map.groupBy(readings, ({ prefix }) => prefix)].sort(
    ([a, ofA], [b, ofB]) => ofB.length - ofA.length || a.length - b.length || (a < b ? -1 : 1),
  );
  if (best === undefined) return undefined;
  const [prefix, known] = best;
  const count = repositories.filter((name) => name.startsWith(prefix)).length;
  const students = known.flatMap((each) => each.students);
  if (2 * known.length < count || (count === 1 && students.length === 0)) return undefined;

  const teams = new Set([...teamsOf(students), ...known.flatMap((each) => each.teams)]);
  // A team's own folder may have one for each member, and `otters-herons` may be either team's.
  const around = [...names, prefix].flatMap((name) => directory.find(name));
  const isOneTeams =
    teams.size === 1 && around.some((named) => students.length === 0 || named.has(students[0].team));
  return isOneTeams ? undefined : { prefix, isGuessed: students.length === 0 };
}

export const classroom: Platform = {
  read(folder, directory) {
    const repositories = folder.items.map(({ name, content }) =>
      content === undefined || /\.zip$/i.test(name) ? name.replace(ENDING, '') : '',
    );
    const parent = folder.names.at(-1) ?? '';
    const stated = DATED.test(parent) ? '' : CLONES.exec(parent)?.[1];
    // The folder may be in a zip of the same name.
    const isWrapper = (name: string): boolean => name === '' || CLONES.test(name) || DATED.test(name);
    const candidates = repositories.filter((name) => !isWrapper(name));
    const naming: Naming | undefined =
      stated !== undefined && candidates.some((name) => name.startsWith(stated))
        ? { prefix: stated }
        : guessNaming(
            repositories.filter((name, at) => !isWrapper(name) && !holdsDownload(folder.items[at])),
            folder,
            directory,
          );
    return repositories.map((repository, at) => {
      if (naming === undefined || isWrapper(repository) || !repository.startsWith(naming.prefix))
        return undefined;
      if (naming.isGuessed && holdsDownload(folder.items[at])) return undefined;
      const login = repository.slice(naming.prefix.length);
      const id = directory.holdersOfWord(login).length > 0 ? login : undefined;
      return {
        author: { account: folder.items[at].name, name: login, id, isGuessed: naming.isGuessed },
        own: '',
      };
    });
  },
};
