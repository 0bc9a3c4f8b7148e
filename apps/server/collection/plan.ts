import type { TeamState } from '#api/organizing.ts';
import type { CollectedRow } from '#api/submissions.ts';
import type { Submission } from '#store/database.ts';
import { sha256Of } from '../submissions/submissions.ts';
import { viewTeam } from '../teams/teams.ts';
import type { CollectedFile } from './files.ts';

/** Also as a browser or a course platform renames it: `IATeam06 (1).TS`, `Smith_4711_IATeam6.ts`. */
const ENTRY_NAME = /IA[ _-]?Team[ _-]?(\d{1,4})(?!\d).*\.ts$/i;

/** Which team gets which file. The rows are in the order of the files. */
export function planCollection(
  files: readonly CollectedFile[],
  teams: readonly TeamState[],
  uploads: readonly Pick<Submission, 'teamId' | 'sha256'>[],
): CollectedRow[] {
  const read = files.map(({ fileName, bytes }) => ({
    fileName,
    number: Number(ENTRY_NAME.exec(fileName)?.[1]),
    sha256: bytes && sha256Of(bytes),
  }));
  return read.map((file): CollectedRow => {
    const { fileName, number, sha256 } = file;
    const team = teams.find((each) => each.number === number);
    if (team === undefined)
      return { fileName, team: null, fate: Number.isNaN(number) ? 'misnamed' : 'no-team' };

    const row = { fileName, team: viewTeam(team) };
    const rivals = read.filter((other) => other.number === number);
    if (team.withdrawn) return { ...row, fate: 'withdrawn' };
    if (sha256 === null) return { ...row, fate: 'too-large' };
    if (rivals.some((other) => other.sha256 !== sha256)) return { ...row, fate: 'ambiguous' };
    if (rivals[0] !== file) return { ...row, fate: 'repeated' };
    if (team.latest?.sha256 === sha256) return { ...row, fate: 'unchanged', submission: team.latest.id };
    // Collecting a folder again must not undo what a team has uploaded since.
    if (uploads.some((upload) => upload.teamId === team.id && upload.sha256 === sha256))
      return { ...row, fate: 'outdated' };
    return { ...row, fate: team.entry === null ? 'new' : 'replaces' };
  });
}
