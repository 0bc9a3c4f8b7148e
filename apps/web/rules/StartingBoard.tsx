import type { ReactNode } from 'react';
import { t } from '../language/language.ts';
import { Board } from '../match/Board.tsx';
import { useGameCode } from '../match/game.ts';
import { useContest } from '../shell/contest.ts';
import { Loaded } from '../shell/parts.tsx';

export function StartingBoard(): ReactNode {
  const { game: id, settings } = useContest();
  return (
    <Loaded query={useGameCode(id)}>
      {({ game, artist }) => (
        <Board
          picture={artist.picture(game.rules(settings.rules).start, settings.rules)}
          description={t('The board at the start')}
        />
      )}
    </Loaded>
  );
}
