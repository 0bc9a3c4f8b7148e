import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { PairingView, TournamentView } from '#api/tournaments.ts';
import { FORMAT_WORDS } from '../contest/formats.ts';
import { titleOf } from '../contest/stages.ts';
import { t } from '../language/language.ts';
import { Round } from './Bracket.tsx';
import { OutOfDate, StatusBadge } from './labels.tsx';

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

export function SwissRounds({ tournament, path, rounds }: Props & { rounds: PairingView[][] }): ReactNode {
  return (
    <>
      {[...rounds.entries()].map(([index, pairings]) => (
        <Round
          key={index}
          title={t('Round {round} of {rounds}', {
            round: index + 1,
            rounds: Number(tournament.swiss?.rounds),
          })}
          pairings={pairings}
          standings={tournament.standings}
          path={path}
        />
      ))}
      <p className="hint">
        {t('The number before a name is the team’s seed.')}{' '}
        {FORMAT_WORDS[tournament.format].ranking(tournament)}
      </p>
    </>
  );
}
