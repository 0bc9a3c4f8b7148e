import type { CollectedRow, CollectionChoices } from '#api/submissions.ts';
import type { Published, StrategyFile } from '#core/game/loaded-game.ts';
import { languageOf } from '#core/languages.ts';
import type { ContestSettings } from '#core/match/settings.ts';
import { printable } from '#core/text/text.ts';
import { boundsOf } from '#sandbox/project/bounds.ts';
import { otherArchiveKind } from '#sandbox/project/other-archives.ts';
import { isPublished } from '#sandbox/project/published.ts';
import type { Submission } from '#store/database.ts';
import { found, httpError } from '../http/errors.ts';
import { tidyFileName } from '../http/upload.ts';
import { sha256Of } from '../submissions/submissions.ts';
import { viewTeam } from '../teams/teams.ts';
import { type Candidate, leadersAmong, supersededAmong } from './attempts.ts';
import { Directory, type KnownTeam } from './directory.ts';
import { readFileName } from './file-names.ts';
import type { CollectedFile } from './files.ts';
import { originsOf } from './origins.ts';
import { guessOwner, STANDING } from './owners.ts';
import { Projects } from './projects.ts';

const LONGEST_PATH = 1000;
const KEY_LENGTH = 10;
const SET_ASIDE = new Set<CollectedRow['fate'] | undefined>(['left-out', 'earlier-attempt', 'part']);

export interface PlannedRow extends CollectedRow {
  /** What would be submitted: the file, or a zip of it and all that it imports. */
  readonly upload?: StrategyFile;
}

interface Sorted extends Candidate, Pick<PlannedRow, 'key' | 'path' | 'fileName' | 'upload'> {
  readonly sha256: string | null;
  /** The places of the files that it imports. */
  readonly parts?: readonly number[];
}

interface Offered {
  readonly published: Published;
  readonly settings: Pick<ContestSettings, 'languages' | 'uploadMb'>;
}

/** Which team gets which file. The rows are in the order of the files. */
export async function planCollection(
  files: readonly CollectedFile[],
  teams: readonly KnownTeam[],
  uploads: readonly Pick<Submission, 'teamId' | 'sha256'>[],
  { leaveOut, give }: CollectionChoices,
  { published, settings }: Offered,
): Promise<PlannedRow[]> {
  const directory = new Directory(
    teams,
    files.map(({ path }) => readFileName(String(path.split('/').at(-1))).number),
  );
  const origins = originsOf(files, directory);
  const given = new Map(give.map((choice) => choice.split(':') as [string, string]));
  const sorted = files.map(({ path: whole, content }, place): Sorted => {
    const path = whole.slice(-LONGEST_PATH);
    const sha256 = typeof content === 'string' ? null : sha256Of(content);
    const key = sha256Of(Buffer.from(`${path} ${sha256}`)).slice(0, KEY_LENGTH);
    const origin = origins[place];
    const guess = guessOwner(origin, content, directory);
    const file = {
      key,
      sha256,
      path: printable(path),
      fileName: tidyFileName(String(path.split('/').at(-1))),
      origin,
      isStrategy: guess.isStrategy,
    };
    if (leaveOut.includes(key)) return { ...file, team: guess.team, fate: 'left-out' };
    if (!given.has(key)) {
      if (guess.isStrategy && !settings.languages.includes(languageOf(origin.path)))
        return { ...file, team: guess.team, fate: 'language-off' };
      const isUntouched =
        guess.standing !== undefined && typeof content !== 'string' && isPublished(content, published);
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

  await gatherProjects(new Projects(files, sorted, { bounds: boundsOf(settings), published }), sorted);
  setEarlierAttemptsAside(sorted);

  const contenders = Map.groupBy(
    sorted.filter(({ standing }) => standing !== undefined),
    ({ team }) => team,
  );
  const leaders = new Map([...contenders].map(([team, own]) => [team, leadersAmong(own)]));
  // Even if that work cannot be used, an untouched starter must not stand in for it.
  const withOwnWork = new Set(
    sorted
      .filter(
        ({ isStrategy, hasCode, standing, fate }) =>
          (isStrategy || hasCode) && standing !== STANDING.published && !SET_ASIDE.has(fate),
      )
      .map(({ team, origin }) => team ?? origin.attempt?.team),
  );
  const uploaded = new Set(uploads.map(({ teamId, sha256 }) => `${teamId} ${sha256}`));
  return sorted.map((file, index): PlannedRow => {
    const { key, path, fileName, upload, team, candidates, fate, standing, sha256, origin } = file;
    const row = {
      key,
      path,
      fileName,
      upload,
      team: team === undefined ? null : viewTeam(team),
      candidates: candidates?.map(viewTeam),
      ...(origin.attempt?.isLate && { isLate: true as const }),
    };
    const { content } = files[index];
    if (fate === 'left-out' || fate === 'earlier-attempt') return { ...row, fate };
    if (team?.withdrawn) return { ...row, fate: 'withdrawn' };
    if (typeof content === 'string') return { ...row, fate: content };
    // A strategy may have an archive among its data.
    if (fate !== 'part' && otherArchiveKind(content) !== undefined) return { ...row, fate: 'not-zip' };
    if (team === undefined || standing === undefined) return { ...row, fate: fate ?? 'misnamed' };

    const rivals = leaders.get(team) ?? [];
    if (!rivals.includes(file) || (standing === STANDING.published && withOwnWork.has(team)))
      return { ...row, fate: 'other-file' };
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
async function gatherProjects(projects: Projects, sorted: Sorted[]): Promise<void> {
  const rank = (place: number): number => sorted[place].standing ?? -1;
  const time = (place: number): number => sorted[place].origin.attempt?.time?.at ?? 0;
  for (const place of [...sorted.keys()].sort((a, b) => rank(b) - rank(a) || time(b) - time(a))) {
    const file = sorted[place];
    if (file.standing === undefined || file.sha256 === null) continue;
    const gathered = await projects.gather(place);
    if (gathered === 'too-large') {
      sorted[place] = { ...file, standing: undefined, fate: gathered };
      continue;
    }
    sorted[place] = { ...file, ...gathered, sha256: sha256Of(gathered.upload.bytes) };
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

/** An earlier attempt's file stays only if the organizer chose it, or if a strategy that stays imports it. */
function setEarlierAttemptsAside(sorted: Sorted[]): void {
  const isSuperseded = supersededAmong(sorted);
  const stays = (file: Sorted): boolean =>
    file.standing === STANDING.given ||
    file.fate === 'left-out' ||
    file.fate === 'platform-file' ||
    !isSuperseded(file);
  const needed = new Set(sorted.filter(stays).flatMap(({ parts = [] }) => parts));
  for (const [place, file] of sorted.entries()) {
    if (stays(file)) continue;
    const fate = needed.has(place) ? 'part' : 'earlier-attempt';
    sorted[place] = {
      ...file,
      team: file.team ?? file.origin.attempt?.team,
      candidates: undefined,
      standing: undefined,
      fate,
    };
  }
}
