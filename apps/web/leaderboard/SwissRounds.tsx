import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { CrossTableView, PairingView, TournamentView } from '#api/tournaments.ts';
import { t } from '../language/language.ts';
import { titleOf } from '../shell/stages.ts';
import { Round } from './Bracket.tsx';
import { OutOfDate, StatusBadge } from './labels.tsx';
import { describeRanking } from './rankings.ts';
import { pathOfTeams } from './Tournament.tsx';

interface Props {
  tournament: TournamentView;
  /** The address of its standings. */
  path: string;
}

export function RoundsHeading({ tournament, path }: Props): ReactNode {
  return (
    <>
      <p className="eyebrow row">
        <Link to={path}>{titleOf(tournament)}</Link> <StatusBadge tournament={tournament} />
      </p>
      <h1>{t('The pairings, round by round')}</h1>
      <OutOfDate tournament={tournament} />
    </>
  );
}

export function SwissRounds({
  tournament,
  path,
  rounds,
  entrants,
}: Props & { rounds: PairingView[][]; entrants: Pick<CrossTableView, 'teams' | 'teamIds'> }): ReactNode {
  return (
    <>
      {[...rounds.entries()].map(([index, ties]) => (
        <Round
          key={index}
          title={t('Round {round} of {rounds}', {
            round: index + 1,
            rounds: Number(tournament.swiss?.rounds),
          })}
          ties={ties}
          standings={tournament.standings}
          linkTo={(teams) => pathOfTeams(path, entrants, teams)}
        />
      ))}
      <p className="hint">
        {t('The number before a name is the team’s seed.')} {describeRanking(tournament)}
      </p>
    </>
  );
}
