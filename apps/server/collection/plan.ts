import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { TeamState } from '#api/organizing.ts';
import type { CollectedRow, CollectionChoices } from '#api/submissions.ts';
import type { StrategyFile } from '#core/game/loaded-game.ts';
import { DEFAULT_LANGUAGE, LANGUAGES, type LanguageId, languageOf } from '#core/languages.ts';
import { printable } from '#core/text/text.ts';
import { definesEntry } from '#sandbox/project/reading.ts';
import type { Submission } from '#store/database.ts';
import { found, httpError } from '../http/errors.ts';
import { tidyFileName } from '../http/upload.ts';
import { sha256Of } from '../submissions/submissions.ts';
import { viewTeam } from '../teams/teams.ts';
import { Directory, readFileName, splitAtAuthor } from './clues.ts';
import type { CollectedFile } from './files.ts';
import { Projects } from './projects.ts';

const LONGEST_PATH = 1000;
const KEY_LENGTH = 10;

/** Where a team has several files, only those of the best standing compete. */
const STANDING = { given: 4, named: 3, defines: 2, mentions: 1, published: 0 };

export interface PlannedRow extends CollectedRow {
  /** What would be submitted: the file, or a zip of it and all that it imports. */
  readonly upload?: StrategyFile;
}

interface Sorted extends Omit<PlannedRow, 'team' | 'fate'> {
  readonly team?: TeamState;
  /** Set only for a file that is left out whatever the other files are. */
  readonly fate?: CollectedRow['fate'];
  readonly standing?: number;
  readonly sha256: string | null;
}

interface Offered {
  /** The files that every team was given. */
  readonly published?: readonly Uint8Array[];
  readonly languages?: readonly LanguageId[];
}

/** Which team gets which file. The rows are in the order of the files. */
export async function planCollection(
  files: readonly CollectedFile[],
  teams: readonly TeamState[],
  uploads: readonly Pick<Submission, 'teamId' | 'sha256'>[],
  { leaveOut, give }: CollectionChoices,
  { published = [], languages = [DEFAULT_LANGUAGE] }: Offered = {},
): Promise<PlannedRow[]> {
  const directory = new Directory(teams);
  const untouched = published.map(sha256Of);
  const given = new Map(give.map((choice) => choice.split(':') as [string, string]));
  const sorted = files.map(({ path: whole, content }): Sorted => {
    const path = whole.slice(-LONGEST_PATH);
    const sha256 = typeof content === 'string' ? null : sha256Of(content);
    const key = sha256Of(Buffer.from(`${path} ${sha256}`)).slice(0, KEY_LENGTH);
    const file = {
      key,
      sha256,
      path: printable(path),
      fileName: tidyFileName(String(path.split('/').at(-1))),
    };
    const guess = guessTeam({ path, content }, teams, directory);
    if (leaveOut.includes(key)) return { ...file, team: guess.team, fate: 'left-out' };
    if (!given.has(key)) {
      if (guess.fate !== 'misnamed' && !languages.includes(languageOf(path)))
        return { ...file, team: guess.team, fate: 'language-off' };
      const isUntouched = guess.standing !== undefined && untouched.includes(String(sha256));
      return { ...file, ...guess, ...(isUntouched && { standing: STANDING.published }) };
    }
    const team = found(
      teams.find(({ id }) => String(id) === given.get(key)),
      'not-found.team',
    );
    return { ...file, team, standing: STANDING.given };
  });
  // A file in the server's folder may have changed since the preview.
  if ([...leaveOut, ...given.keys()].some((key) => !sorted.some((file) => file.key === key)))
    throw httpError(409, 'files-changed');

  await gatherProjects(files, sorted);

  const contenders = Map.groupBy(
    sorted.filter(({ standing }) => standing !== undefined),
    ({ team }) => team,
  );
  const uploaded = new Set(uploads.map(({ teamId, sha256 }) => `${teamId} ${sha256}`));
  return sorted.map((file, index): PlannedRow => {
    const { team, fate, standing, sha256, ...shown } = file;
    const row = { ...shown, team: team === undefined ? null : viewTeam(team) };
    const { content } = files[index];
    if (fate === 'left-out') return { ...row, fate };
    if (team?.withdrawn) return { ...row, fate: 'withdrawn' };
    if (typeof content === 'string') return { ...row, fate: content };
    if (team === undefined || standing === undefined) return { ...row, fate: fate ?? 'misnamed' };

    const rivals = (contenders.get(team) ?? []).filter((other) => Number(other.standing) >= standing);
    if (rivals.some((other) => other.standing !== standing)) return { ...row, fate: 'other-file' };
    if (rivals.some((other) => other.sha256 !== sha256)) return { ...row, fate: 'ambiguous' };
    if (rivals[0] !== file) return { ...row, fate: 'repeated' };
    const isSetAside = team.latest?.said?.code === 'set-aside';
    const current = isSetAside ? team.entry : team.latest;
    if (current?.sha256 === sha256) return { ...row, fate: 'unchanged', submission: current.id };
    if (isSetAside && team.latest?.sha256 === sha256 && standing !== STANDING.given)
      return { ...row, fate: 'left-out' };
    // Collecting a folder again must not undo what a team has uploaded since.
    if (standing !== STANDING.given && uploaded.has(`${team.id} ${sha256}`))
      return { ...row, fate: 'outdated' };
    return { ...row, fate: team.entry === null ? 'new' : 'replaces' };
  });
}

/** Gives each strategy its upload, and marks the files that it imports. The likeliest strategies go first. */
async function gatherProjects(files: readonly CollectedFile[], sorted: Sorted[]): Promise<void> {
  const projects = new Projects(
    files,
    sorted.map(({ team }) => team),
  );
  const rank = (place: number): number => sorted[place].standing ?? -1;
  for (const place of [...sorted.keys()].sort((a, b) => rank(b) - rank(a))) {
    const file = sorted[place];
    if (file.standing === undefined || file.sha256 === null) continue;
    const gathered = await projects.gather(place, file.team);
    if (gathered === 'too-large') {
      sorted[place] = { ...file, standing: undefined, fate: gathered };
      continue;
    }
    sorted[place] = { ...file, upload: gathered.upload, sha256: sha256Of(gathered.upload.bytes) };
    for (const part of gathered.parts.filter((each) => each !== place && rank(each) <= rank(place)))
      sorted[part] = {
        ...sorted[part],
        team: file.team,
        candidates: undefined,
        standing: undefined,
        fate: 'part',
      };
  }
}

/** The file's own name comes first, then its folders and its authors. Where they disagree, the organizer is asked. */
function guessTeam(
  { path, content }: CollectedFile,
  teams: readonly TeamState[],
  directory: Directory,
): Pick<Sorted, 'team' | 'fate' | 'standing' | 'candidates'> {
  const names = path.split('/');
  const fileName = String(names.pop());
  const { number, prefix } = readFileName(fileName);
  const { extension, entryFunction } = LANGUAGES[languageOf(fileName)];
  const isSource = fileName.toLowerCase().endsWith(extension);
  const isNamed = isSource && number !== undefined;
  const isUnread = typeof content === 'string';
  const isStrategy = isNamed || (isSource && (isUnread || legacyHookDecode(content).includes(entryFunction)));

  // A platform names its zip after a course and a class, so that name counts only when nothing else tells.
  const [zipName = '', ...folders] = names;
  const own = isNamed ? [new Set(teams.filter((team) => team.number === number))] : [];
  const [byPlatform, byStudent] = splitAtAuthor([...folders, prefix]).map((texts) =>
    texts.flatMap((text) => directory.find(text)),
  );
  const inside = [...own, ...byPlatform];
  // A student's `alpha_beta.ts` is not the team Alpha's, so what they chose is only a suggestion.
  if (isStrategy && inside.length === 0 && byStudent.length > 0)
    return {
      fate: 'disputed',
      candidates: [...new Set(byStudent.flatMap((clue) => [...clue]))].map(viewTeam),
    };
  const clues = inside.length > 0 ? inside : directory.find(zipName);
  const candidates = [...new Set(clues.flatMap((clue) => [...clue]))];
  const agreed = candidates.filter((team) => clues.every((clue) => clue.has(team)));

  const team = agreed.length === 1 ? agreed[0] : undefined;
  if (!isStrategy) return { team, fate: 'misnamed' };
  if (team !== undefined) {
    const defines = isUnread || definesEntry(fileName, content);
    return { team, standing: isNamed ? STANDING.named : defines ? STANDING.defines : STANDING.mentions };
  }
  if (candidates.length > 0) return { fate: 'disputed', candidates: candidates.map(viewTeam) };
  return isNamed ? { fate: 'no-team' } : { fate: 'misnamed', candidates: [] };
}
