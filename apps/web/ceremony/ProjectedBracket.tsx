import { type ReactNode, useLayoutEffect, useRef } from 'react';
import type { PairingView } from '#api/tournaments.ts';
import type { StandingsRow } from '#core/ranking/standings.ts';
import { Bracket, nameOfRound, Round } from '../leaderboard/Bracket.tsx';

/** A column of more pairings than this cannot be read from the back of a room. */
const MOST_TIES = 16;
/** The text is tried at each of these sizes, as shares of the page's own, until it fits. */
const SIZES = [1, 0.9, 0.8, 0.75, 0.7, 0.65, 0.6, 0.55, 0.5];

/** A bracket that needs no scrolling. The early rounds of a large one are shown alone, each in its turn. */
export function ProjectedBracket({
  bracket,
  standings,
  children,
}: {
  bracket: PairingView[][];
  standings: StandingsRow[];
  children: ReactNode;
}): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  // It runs after every render, since a result or the podium may take more room.
  useLayoutEffect(() => {
    const fit = (): void => {
      for (const size of SIZES) {
        frame.current?.style.setProperty('--fit', String(size));
        if (document.documentElement.scrollHeight <= innerHeight) return;
      }
    };
    fit();
    void document.fonts.ready.then(fit);
    addEventListener('resize', fit);
    return () => removeEventListener('resize', fit);
  });
  const hasScores = (ties: PairingView[]): boolean =>
    ties.some(({ sides }) => sides.some((side) => typeof side?.score === 'number'));
  const latest = bracket.findLast(hasScores) ?? bracket[0];
  return (
    <div className="projected" ref={frame}>
      {children}
      {latest.length > MOST_TIES ? (
        <Round title={nameOfRound(latest.length)} ties={latest} standings={standings} />
      ) : (
        <Bracket bracket={bracket.filter(({ length }) => length <= MOST_TIES)} standings={standings} />
      )}
    </div>
  );
}
