import { type PropsWithChildren, type ReactNode, useDeferredValue } from 'react';
import { Link } from 'react-router';
import type { CrossTableView, TournamentView } from '#api/tournaments.ts';
import { FORMATS } from '#core/ranking/formats/index.ts';
import { csvLink } from '../client/api.ts';
import { useContest } from '../contest/contest.ts';
import { FORMAT_WORDS } from '../contest/formats.ts';
import { describeSource, titleOf } from '../contest/stages.ts';
import { t, translateText } from '../language/language.ts';
import { Badge } from '../parts/parts.tsx';
import { Bracket } from './Bracket.tsx';
import { CrossTable } from './CrossTable.tsx';
import { disqualifiedIn, OutOfDate, Progress, StatusBadge } from './labels.tsx';
import { describeWait } from './preparing.ts';
import { CROWD, Standings } from './Standings.tsx';

interface Props {
  tournament: TournamentView;
  /** It is `null` while it is sealed, and for a large field. */
  crossTable: CrossTableView | null;
  /** Links lead to pages under it, if there is one. */
  path?: string;
}

export function Tournament({ tournament, crossTable }: Omit<Props, 'path'>): ReactNode {
  const { slug, name } = useContest();
  const { id, isFinal, swiss, status, matchesDone, matchesTotal, reason, replaced, sealed } = tournament;
  return (
    <div className="leaderboard">
      <div className="heading">
        <div>
          <p className="eyebrow">{name}</p>
          <h1>{titleOf(tournament)}</h1>
          <p className="row">
            <StatusBadge tournament={tournament} />
            {swiss && status !== 'finished' && (
              <Badge tone="plain">
                {t('Round {round} of {rounds}', { round: swiss.round, rounds: swiss.rounds })}
              </Badge>
            )}
            {!isFinal && <Badge tone="plain">{t('Trial run: it earns no points')}</Badge>}
            <Link className="hint" to={`/c/${slug}/ceremony/${id}`}>
              {t('Projector view')}
            </Link>
          </p>
        </div>
        {matchesTotal > 0 && <Progress of={tournament} />}
      </div>

      {status === 'preparing' && <p className="notice">{describeWait(tournament)}</p>}
      {status === 'running' && matchesDone === 0 && (
        <p className="notice">{t('Waiting for the first result.')}</p>
      )}
      {reason !== null && <p className="notice bad">{translateText(reason, tournament.said)}</p>}
      {sealed && status !== 'cancelled' && (
        <p className="notice gold">
          {t('The results are sealed. The organizers will reveal them, from last place to first.')}
        </p>
      )}
      {replaced && <p className="notice">{t('A later tournament has replaced this one.')}</p>}
      <Boards
        tournament={tournament}
        crossTable={crossTable}
        path={sealed ? undefined : `/c/${slug}/t/${id}`}
      >
        {!sealed && <a href={csvLink(id, 'standings')}>{t('Download as CSV')}</a>}
      </Boards>
    </div>
  );
}

/** The standings and the cross-table. */
export function Boards({ tournament, crossTable, path, children }: PropsWithChildren<Props>): ReactNode {
  const { standings, bracket, swiss, format, seats } = tournament;
  // The standings are shown first, since a class's cross-table has a thousand cells.
  const hasCrossTable = useDeferredValue(crossTable !== null, false);
  const ranks = standings.flatMap(({ rank }) => rank ?? []);
  const disqualified = disqualifiedIn(standings);
  // A house strategy has no id, so its cell leads to all of the team's matches.
  const pathOf = (ids: number[]): string => [path, ...ids.filter(Boolean)].join('/');
  return (
    <>
      <OutOfDate tournament={tournament} />
      {bracket && <Bracket bracket={bracket} standings={standings} path={path} />}
      {swiss && path && (
        <p>
          <Link to={`${path}/rounds`}>{t('The pairings, round by round')}</Link>
        </p>
      )}
      {standings.length > 0 && (
        <div className={standings.length > CROWD ? 'boards crowded' : 'boards'}>
          <section className="card">
            <TournamentStandings tournament={tournament} path={path} />
            <p className="hint">
              {FORMAT_WORDS[format].ranking(tournament)}{' '}
              {tournament.listsBySeed &&
                new Set(ranks).size < ranks.length &&
                (tournament.from
                  ? t('Teams that share a rank are listed by their seeds.')
                  : t('Teams that share a rank are listed by lot, drawn at the start.'))}{' '}
              {children}
            </p>
          </section>
          {hasCrossTable && crossTable !== null && seats > 1 && !bracket && (
            <CrossTable
              {...crossTable}
              disqualified={crossTable.teamIds.map((id) => disqualified.includes(id))}
              countsPlaces={seats > 2}
              rowCount={FORMATS[format].references === 'opponents' ? standings.length : undefined}
              linkTo={(a, b) => pathOf([crossTable.teamIds[a], crossTable.teamIds[b]])}
            />
          )}
        </div>
      )}
    </>
  );
}

export function TournamentStandings({ tournament, path }: Omit<Props, 'crossTable'>): ReactNode {
  const { standings, format, status, seats, matchesTotal, entries } = tournament;
  const hasEvenShares = FORMATS[format].meetsEveryone && disqualifiedIn(standings).length === 0;
  return (
    <>
      <Standings
        rows={standings}
        matchesEach={hasEvenShares ? (seats * matchesTotal) / entries : undefined}
        isSolo={seats === 1}
        path={path}
        isFinal={status === 'finished'}
      />
      {footnotesOf(tournament).map((footnote) => (
        <p key={footnote} className="hint">
          {footnote}
        </p>
      ))}
    </>
  );
}

function footnotesOf(tournament: TournamentView): string[] {
  const { standings, absent, withdrawn, isFinal, from, swiss, status, matchesDone, distinctMatches } =
    tournament;
  const teams = absent.join(', ');
  const disqualified = standings.filter((row) => row.disqualified).map(({ team }) => team);
  const leftOut = leavesOutMatches(tournament)
    ? t(
        'The other teams’ figures leave out their matches against a disqualified team. The cross-table still shows them.',
      )
    : '';
  return [
    disqualified.length > 0 &&
      `${t('Disqualified (DQ), so no rank and no points: {teams}.', { teams: disqualified.join(', ') })} ${leftOut}`,
    disqualified.length > 0 &&
      standings.some(({ buchholz }) => buchholz !== undefined) &&
      t('What a disqualified team had won still counts in its opponents’ Buchholz.'),
    tournament.bracket &&
      status !== 'finished' &&
      t('A team gets its rank once the round in which it goes out is over.'),
    standings.some(({ rankRange }) => rankRange !== undefined) &&
      t(
        'The range is where a team’s true rank lies 19 times in 20, going by these matches. Where two ranges overlap, luck may have decided the order.',
      ),
    from && describeSource(from, from.top),
    swiss && swiss.byes.length > 0 && t('Byes, round by round: {teams}.', { teams: swiss.byes.join(', ') }),
    distinctMatches !== null &&
      matchesDone > 0 &&
      t('Distinct matches: {distinct, number} of {played, number}.', {
        distinct: distinctMatches,
        played: matchesDone,
      }),
    absent.length > 0 &&
      (isFinal
        ? t('No accepted strategy, so 0 points: {teams}.', { teams })
        : t('No accepted strategy: {teams}.', { teams })),
    withdrawn.length > 0 &&
      t('Withdrawn or disqualified before the start, so not ranked: {teams}.', {
        teams: withdrawn.join(', '),
      }),
  ].filter((footnote) => typeof footnote === 'string');
}

/** A disqualified team's matches stand where they decided pairings, or where a rival met it at every table. */
function leavesOutMatches(tournament: TournamentView): boolean {
  const { format, standings, seats, matchesDone, sealed, entries } = tournament;
  const { pairings, references } = FORMATS[format];
  if (pairings || references === 'opponents' || seats === 1) return false;
  // A reveal shows only some rows, which cannot be added up.
  if (sealed && standings.length < entries) return seats === 2;
  return (
    standings.reduce((sum, { wins, draws, losses }) => sum + wins + draws + losses, 0) < seats * matchesDone
  );
}
