import { plural } from '#core/text/text.ts';
import type { Counts } from '#store/backup/format.ts';

/** Enough for an organizer to see that this is the data they meant. */
export function describeContents({ Contest, Team, Submission, Tournament }: Counts): string {
  return `${plural(Contest, 'contest')}, ${plural(Team, 'team')}, ${plural(Submission, 'submission')} and ${plural(Tournament, 'tournament')}`;
}
