import type { ReactNode } from 'react';
import { replayMoves } from '#core/match/replay.ts';
import { useContest } from '../contest/contest.ts';
import { useGameCode } from '../contest/game.ts';
import { t } from '../language/language.ts';
import { Board } from '../match/Board.tsx';
import { Loaded } from '../parts/parts.tsx';

const ANY_DEAL = '0'.repeat(32);

export function StartingBoard(): ReactNode {
  const { game: id, settings } = useContest();
  return (
    <Loaded query={useGameCode(id)}>
      {({ game, artist }) => (
        <Board
          picture={artist.picture(
            replayMoves(game, { settings, secret: ANY_DEAL, moves: [] }).last.position,
            settings.rules,
          )}
          description={t('The board at the start')}
        />
      )}
    </Loaded>
  );
}
