import type { ReactNode } from 'react';
import { entryName } from '#core/text.ts';
import { API, useSession } from '../api.ts';
import { rich, t } from '../language/language.ts';
import { useContest } from '../shell/ContestLayout.tsx';

export function Kit(): ReactNode {
  const { game } = useContest();
  const number = useSession().data?.team?.number;
  const entry = number === undefined ? 'IATeamXX' : entryName(number);
  const gameFlag = game === 'walle' ? '' : ` --game ${game}`;
  return (
    <section className="card">
      <h2>{t('Test on your computer')}</h2>
      <p>
        {rich(
          'The kit is the judge itself, with no server. Install Node 24, download {kit}, and run this in the same folder:',
          { kit: <a href={`${API}/kit/joute-kit.tgz`}>joute-kit.tgz</a> },
        )}
      </p>
      <pre className="commands">
        {[
          'npm install -g --ignore-scripts ./joute-kit.tgz',
          `joute init my-team${number === undefined ? '' : ` --team ${number}`}${gameFlag}`,
          'cd my-team',
          `joute play ${entry}.ts random`,
        ].join('\n')}
      </pre>
      <p className="hint">{t('Installing needs the npm registry. The new folder has a tutorial.')}</p>
    </section>
  );
}
