import type { ReactNode } from 'react';
import type { RuleSettings } from '#core/game/game.ts';
import type { Mistake } from '#core/report/mistake.ts';
import { useContest } from '../../contest/contest.ts';
import { useGameCode } from '../../contest/game.ts';
import { rich, t } from '../../language/language.ts';
import { Board, type Mark, marksOf } from '../../match/Board.tsx';
import { Loaded } from '../../parts/parts.tsx';

interface Props extends Pick<Mistake, 'seat' | 'turn' | 'position' | 'played' | 'better'> {
  rules: RuleSettings;
}

/** The position before a mistake, as its seat saw it, with both moves marked. */
export function MistakeBoard({ seat, turn, position, played, better, rules }: Props): ReactNode {
  return (
    <Loaded query={useGameCode(useContest().game)}>
      {({ artist }) => {
        const mark = (move: string, tone: Mark['tone']): Mark[] =>
          marksOf(artist.locate(move, position as object, rules, seat), tone);
        return (
          <figure className="mistake-board">
            <Board
              picture={artist.picture(position as object, rules)}
              marks={[...mark(played, 'refused'), ...mark(better, 'chosen')]}
              description={t('The board after turn {turn}', { turn })}
            />
            <figcaption className="row">
              <span className="played">{rich('Played: {move}', { move: <code>{played}</code> })}</span>
              <span className="better">{rich('Better: {move}', { move: <code>{better}</code> })}</span>
            </figcaption>
          </figure>
        );
      }}
    </Loaded>
  );
}
