// The API's fields, by the names that the forms give them.

import type { Message } from '#api/messages/words.ts';
import { t, translateText } from './language.ts';

export const FIELDS = {
  name: t('Name'),
  number: t('Number'),
  withdrawn: t('Withdrawn'),
  confirmed: t('Confirmed'),
  disqualified: t('Reason'),
  reason: t('Reason'),
  points: t('Points'),
  confirmsTeams: t('A team that signs itself up plays for points only once an organizer confirms it'),
  registrationOpen: t('Registration is open'),
  sealed: t('Sealed'),
  moveMs: t('Time for each move, in ms'),
  seats: t('Players in a match'),
  maxTurns: t('Most turns in a match'),
  matchesPerPairing: t('Matches in a pairing'),
  openings: t('How matches start'),
  // Only the audit rows of an earlier release have it.
  pairedOpenings: t('Every match after a few random moves'),
  pointsByRank: t('Points by rank'),
  topPoints: t('Points for first place'),
  practice: t('Practice ladder'),
  coach: t('Advise teams on their mistakes'),
  search: t('joute/search may be imported'),
  uploadMb: t('Size limit of a strategy, in MB'),
  languages: t('Languages'),
  languageMoveMs: t('Time for each move in another language, in ms'),
  timeZone: t('Time zone'),
  pointsByReference: t('Points by reference'),
  text: t('Announcement'),
  opening: t('The game is hidden until'),
  deadline: t('Uploads close'),
  schedule: t('Schedule'),
  format: t('Format'),
  rounds: t('Rounds'),
  matches: t('Matches in all'),
  from: t('Its teams come from'),
  top: t('How many of them'),
  weight: t('Weight of its points'),
  startsAt: t('It starts'),
  drawWorth: t('Worth of a draw, from 0 to 1'),
  ladder: t('Format of the ladder'),
  weeks: t('Weeks'),
  match: t('Match'),
  move: t('Move'),
};

/** `rules` are the game's own settings. */
export function labelOf(
  name: string,
  rules: readonly { name: string; label: string }[] = [],
): string | undefined {
  if (Object.hasOwn(FIELDS, name)) return FIELDS[name as keyof typeof FIELDS];
  const rule = rules.find((each) => each.name === name);
  return rule && translateText(rule.label);
}

export function explainField({ params }: Message): string {
  const { field: path, problem, limit } = params as { field: string; problem: string; limit?: number };
  const field =
    path
      .split('.')
      .map((name) => labelOf(name))
      .findLast(Boolean) ?? path;
  if (limit === undefined) return t('{field}: this value cannot be used.', { field });
  return problem === 'too_big'
    ? t('{field}: the most that is allowed is {limit, number}.', { field, limit })
    : t('{field}: the least that is allowed is {limit, number}.', { field, limit });
}
