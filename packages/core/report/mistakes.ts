// What a report says of the mistakes that the coach has found.
import { type Finding, type Inquiry, rateOf, type Share, type Shown, shareOf } from './finding.ts';
import { groupsOf, type ReportedMatch } from './matches.ts';
import type { Mistake } from './mistake.ts';
import { losesOnlyFromOpenings } from './starts.ts';

/** Its replay opens on the move that was played. */
export interface ShownMistake<Match> extends Shown<Match> {
  readonly mistake: Mistake;
}

const MOST_MISTAKES = 5;
const KINDS: readonly Mistake['kind'][] = ['missed-win', 'allowed-loss', 'drop'];

export const isWinInOne = ({ kind, within }: Mistake): boolean => kind === 'missed-win' && within === 1;

/** The plainest first: what is proven, in the fewest moves. The same move in the same position is listed once. */
export function listMistakes<Match extends ReportedMatch>(matches: readonly Match[]): ShownMistake<Match>[] {
  const all = matches.flatMap((match) =>
    match.mistake ? { mistake: match.mistake, match, turn: match.mistake.turn + 1 } : [],
  );
  const depthOf = ({ within = Number.MAX_SAFE_INTEGER }: Mistake): number => within;
  all.sort(
    ({ mistake: a }, { mistake: b }) =>
      depthOf(a) - depthOf(b) || KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind),
  );
  return groupsOf(all, ({ mistake }) => JSON.stringify([mistake.seat, mistake.position, mistake.played]))
    .map(([first]) => first)
    .slice(0, MOST_MISTAKES);
}

/**
 * The plainest of the wanted mistakes in the open matches, and how often the coach found its like. The coach sees only a
 * sample, so the cost is that share of `atStake`.
 */
export function findMistakes<Match extends ReportedMatch>(
  { all, open }: Inquiry<Match>,
  listed: readonly ShownMistake<Match>[],
  isWanted: (mistake: Mistake) => boolean,
  atStake: number,
): Finding<Match> | null {
  const index = listed.findIndex(({ mistake, match }) => isWanted(mistake) && open.includes(match));
  if (index < 0) return null;
  const { mistake: example, match, turn } = listed[index];
  const foundIn = (matches: readonly Match[]): Share =>
    shareOf(
      matches.filter(({ mistake }) => mistake !== undefined),
      ({ mistake }) => mistake?.kind === example.kind && isWanted(mistake),
    );
  const cost = rateOf(foundIn(open)) * atStake;
  return {
    kind: 'mistake',
    example,
    found: foundIn(all),
    isFromOpenings: losesOnlyFromOpenings(all),
    cost,
    mistake: index,
    match,
    turn,
  };
}
