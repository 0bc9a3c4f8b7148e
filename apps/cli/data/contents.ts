import { plural } from '#core/text/text.ts';
import type { Counts } from '#store/backup/format.ts';

/** Summarizes a backup, so that an organizer can see that it has the data they meant. */
export function describeContents({ Contest, Team, Submission, Tournament }: Counts): string {
  return `${plural(Contest, 'contest')}, ${plural(Team, 'team')}, ${plural(Submission, 'submission')} and ${plural(Tournament, 'tournament')}`;
}
