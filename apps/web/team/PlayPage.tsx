import type { ReactNode } from 'react';
import { useContest } from '../contest/contest.ts';
import { useGame } from '../contest/game.ts';
import { OpponentAndSeat, useHumanMatch } from '../friendly/Opponents.tsx';
import { Recent } from '../friendly/Recent.tsx';
import { t } from '../language/language.ts';
import { Card, Failure, submitTo } from '../parts/parts.tsx';
import { StartingBoard } from '../rules/StartingBoard.tsx';

export function PlayPage(): ReactNode {
  const { settings } = useContest();
  const start = useHumanMatch();
  // Until the game has loaded, there is no opponent to choose.
  const isBusy = useGame().isPending || start.isPending || start.isSuccess;
  return (
    <div className="columns">
      <Card title={t('Play against a strategy')}>
        <p>
          {t(
            'Beat your own strategy by hand, and you will know what to teach it next. You have all the time you want.',
          )}
        </p>
        <form className="field" onSubmit={submitTo(start.mutate)}>
          <OpponentAndSeat settings={settings} withUploads />
          <button type="submit" className="primary" disabled={isBusy}>
            {t('Start the match')}
          </button>
        </form>
        <Failure error={start.error} />
        <StartingBoard />
      </Card>
      <Card title={t('Your matches')}>
        <Recent purpose="human" />
      </Card>
    </div>
  );
}
