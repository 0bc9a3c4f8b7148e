import type { ReactNode } from 'react';
import { Link, NavLink, useOutletContext, useParams } from 'react-router';
import { SITE_PATHS, type SiteContest, type SiteMatch, type SiteRecords } from '#api/archive-site.ts';
import type { TournamentView } from '#api/tournaments.ts';
import { addsUpStages, nameOf, titleOf } from '../contest/stages.ts';
import { locale, t } from '../language/language.ts';
import { StatusBadge } from '../leaderboard/labels.tsx';
import { RoundsHeading, SwissRounds } from '../leaderboard/SwissRounds.tsx';
import { TotalsTable } from '../leaderboard/Totals.tsx';
import { Boards } from '../leaderboard/Tournament.tsx';
import { Matches, matchesOfTeams, useTeamIds } from '../match/Matches.tsx';
import { Replayed } from '../match/Replayed.tsx';
import { Result, Versus } from '../match/Result.tsx';
import { Loaded } from '../parts/parts.tsx';
import { Viewer } from '../replay/Viewer.tsx';
import { useFile } from './data.ts';

type Shown = SiteContest['tournaments'][number];

/** The tournament in the address. With none, it is the official result, or else the latest. */
function useTournament(): Shown | undefined {
  const { tournaments } = useOutletContext<SiteContest>();
  const { id } = useParams();
  if (id !== undefined) return tournaments.find(({ view }) => String(view.id) === id);
  const finished = tournaments.filter(({ view }) => view.status === 'finished');
  return finished.find(({ view }) => view.isFinal) ?? finished.at(0) ?? tournaments.at(0);
}

const missing = (): ReactNode => <h1 className="empty">{t('There is no such tournament')}</h1>;

function TournamentLinks({ shown }: { shown?: TournamentView }): ReactNode {
  const { tournaments, contest, totals } = useOutletContext<SiteContest>();
  return (
    <nav className="tournaments chips" aria-label={t('Tournaments')}>
      {(addsUpStages(contest.stages) || totals.rows.some(({ adjustment }) => adjustment !== undefined)) && (
        <NavLink to="/totals">
          <strong>{t('Overall')}</strong>
        </NavLink>
      )}
      {tournaments.map(({ view: each }) => (
        <Link key={each.id} to={`/t/${each.id}`} aria-current={each === shown ? 'page' : undefined}>
          <strong>{nameOf(each)}</strong>
          <time dateTime={each.startedAt}>
            {new Date(each.startedAt).toLocaleDateString(locale, { timeZone: contest.schedule.timeZone })}
          </time>
          <StatusBadge tournament={each} />
        </Link>
      ))}
    </nav>
  );
}

export function TotalsPage(): ReactNode {
  return (
    <div className="leaderboard">
      <TournamentLinks />
      <h1>{t('Overall')}</h1>
      <TotalsTable totals={useOutletContext<SiteContest>().totals} />
    </div>
  );
}

export function RoundsPage(): ReactNode {
  const shown = useTournament();
  if (shown?.view.swiss === undefined) return missing();
  const { view, rounds } = shown;
  const path = `/t/${view.id}`;
  return (
    <>
      <RoundsHeading tournament={view} path={path} />
      <SwissRounds tournament={view} path={path} rounds={rounds} />
    </>
  );
}

export function TournamentPage(): ReactNode {
  const shown = useTournament();
  if (shown === undefined) return missing();
  const { view, crossTable } = shown;
  return (
    <div className="leaderboard">
      <TournamentLinks shown={view} />
      <h1>{titleOf(view)}</h1>
      <Boards tournament={view} crossTable={crossTable} path={`/t/${view.id}`} />
    </div>
  );
}

/** Loads the list of the tournament's matches, under a link back to its standings. */
function InTournament({ children }: { children(matches: SiteMatch[], shown: Shown): ReactNode }): ReactNode {
  const shown = useTournament();
  const query = useFile<SiteMatch[]>(SITE_PATHS.matches(shown?.view.id ?? 0));
  if (shown === undefined) return missing();
  return (
    <>
      <p className="eyebrow">
        <Link to={`/t/${shown.view.id}`}>{titleOf(shown.view)}</Link>
      </p>
      <Loaded query={query}>{(matches) => children(matches, shown)}</Loaded>
    </>
  );
}

export function PairingPage(): ReactNode {
  const ids = useTeamIds().map(Number);
  return (
    <div className="slim">
      <InTournament>
        {(matches, { view, crossTable }) => (
          <Matches {...matchesOfTeams(ids, crossTable, matches, (id) => `/t/${view.id}/m/${id}`)} />
        )}
      </InTournament>
    </div>
  );
}

export function MatchPage(): ReactNode {
  const wanted = Number(useParams().match);
  return (
    <InTournament>
      {(matches, { view }) => {
        const match = matches.find((each) => each.id === wanted);
        return match ? (
          <Replay key={wanted} tournament={view.id} match={match} />
        ) : (
          <h1 className="empty">{t('There is no such page')}</h1>
        );
      }}
    </InTournament>
  );
}

function Replay({ tournament, match }: { tournament: number; match: SiteMatch }): ReactNode {
  return (
    <>
      <h1>
        <Versus players={match.players} />
      </h1>
      <p className="row">
        <Result match={match} />
      </p>
      <Loaded query={useFile<SiteRecords>(SITE_PATHS.records(tournament, match.page))}>
        {(records) => (
          <Replayed record={records[match.id]}>
            {(showing) => <Viewer showing={showing} ownSeat={undefined} />}
          </Replayed>
        )}
      </Loaded>
    </>
  );
}
