import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { type MatchOutcome, Result, Versus } from './Result.tsx';

export interface ListedMatch extends MatchOutcome {
  readonly link: string;
}

export function MatchList({ matches }: { matches: ListedMatch[] }): ReactNode {
  return (
    <ol className="matches">
      {matches.map((match) => (
        <li key={match.link}>
          <Link className="row" to={match.link}>
            <span>
              <Versus players={match.players} />
            </span>
            <span className="row">
              <Result match={match} />
            </span>
          </Link>
        </li>
      ))}
    </ol>
  );
}
