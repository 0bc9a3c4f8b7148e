import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { FriendlySummary, Side } from '#api/matches.ts';
import type { PracticeReport } from '#api/practice.ts';
import type { Comparison } from '#core/ranking/comparison.ts';
import { useApi } from '../client/api.ts';
import { useContest } from '../contest/contest.ts';
import type { Version } from '../contest/versions.ts';
import { outcomeOfSide } from '../friendly/friendly.ts';
import { t } from '../language/language.ts';
import { Badge, type Tone } from '../parts/parts.tsx';

const isWaiting = ({ status }: FriendlySummary): boolean => status === 'waiting';
/** In a game for one, it may be the upload itself. */
const opponentIn = ({ sides, seat }: FriendlySummary): Side => sides[(seat + 1) % sides.length];

export function usePractice({ id, isEntry, version }: Version): UseQueryResult<PracticeReport> {
  const { practice, seats } = useContest().settings;
  return useApi(
    'GET /submissions/:id/practice',
    { id },
    {
      // An entry's matches are written a moment after its verdict.
      refetchInterval: ({ state: { data } }) =>
        data?.matches.some(isWaiting) ||
        (practice && (seats !== 1 || version > 1) && isEntry && !data?.matches.length)
          ? 1500
          : false,
    },
  );
}

export function PracticeSummary({ upload }: { upload: Version }): ReactNode {
  const { comparison = null, matches = [] } = usePractice(upload).data ?? {};
  const compared = matches.filter(({ purpose }) => purpose === 'comparison');
  const house = Map.groupBy(
    matches.filter(({ purpose }) => purpose === 'house'),
    (match) => opponentIn(match).name,
  );
  const version = Math.min(...compared.map((match) => opponentIn(match).version ?? 0));
  return (
    <>
      {comparison !== null && (
        <ComparisonVerdict comparison={comparison} version={version} matches={compared} />
      )}
      {compared.some(isWaiting) && (
        <p>
          <Badge tone="busy">
            {t('Comparing with version {version}: {done} of {total} matches played', {
              version,
              done: compared.filter((each) => !isWaiting(each)).length,
              total: compared.length,
            })}
          </Badge>{' '}
          <span className="hint">{t('Tournaments go first.')}</span>
        </p>
      )}
      {house.size > 0 && (
        <p className="row">
          <span className="hint">{t('Against the house strategies')}</span>
          {[...house].map(([name, played]) => {
            const { won, lost } = scoreOf(played);
            const tone = played.some(isWaiting) ? 'busy' : won > lost ? 'good' : won < lost ? 'bad' : 'plain';
            return (
              <Badge key={name} tone={tone}>
                {name} {!played.every(isWaiting) && `${won}–${lost}`}
              </Badge>
            );
          })}
        </p>
      )}
    </>
  );
}

function scoreOf(matches: FriendlySummary[]): Record<'won' | 'drawn' | 'lost', number> {
  const finished = matches.filter((match) => !isWaiting(match));
  const outcomes = finished.map((match) =>
    outcomeOfSide(match, (side) => JSON.stringify(side) === JSON.stringify(match.sides[match.seat])),
  );
  const count = (wanted: string): number => outcomes.filter((outcome) => outcome === wanted).length;
  return { won: count('won'), drawn: count('drawn'), lost: count('lost') };
}

interface VerdictProps {
  comparison: Comparison;
  version: number;
  matches: FriendlySummary[];
}

function ComparisonVerdict({ comparison, version, matches }: VerdictProps): ReactNode {
  const { verdict, score, interval, distinct } = comparison;
  const verdicts: Record<Comparison['verdict'], [Tone, string]> = {
    stronger: ['good', t('Better than version {version}', { version })],
    weaker: ['bad', t('Worse than version {version}', { version })],
    'too-close': ['plain', t('Too close to call against version {version}', { version })],
  };
  const { rankBy } = useContest().settings;
  const [tone, words] = verdicts[verdict];
  const [low, high] = interval;
  return (
    <div className={`notice verdict ${tone}`}>
      <strong>{words}</strong>
      <div className="interval" aria-hidden>
        <span style={{ left: `${100 * low}%`, right: `${100 - 100 * high}%` }} />
        <b style={{ left: `${100 * score}%` }} />
      </div>
      <span className="hint">
        {rankBy === 'score'
          ? t(
              'Both versions had the same luck, {count, plural, one {once} other {# times}}. Each time, the higher score counts as a win.',
              { count: distinct },
            )
          : t('{won} won, {drawn} drawn, {lost} lost.', scoreOf(matches))}{' '}
        {t(
          'Score {score, number, percent}; with 95% confidence, between {low, number, percent} and {high, number, percent}.',
          { score, low, high },
        )}
      </span>
    </div>
  );
}
