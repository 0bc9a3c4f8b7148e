import type { ReactNode } from 'react';
import { pathOf } from '#api/client.ts';
import { entryName } from '#core/text/text.ts';
import { useSession } from '../client/session.ts';
import { useContest } from '../contest/contest.ts';
import { language, rich, t } from '../language/language.ts';
import { Card } from '../parts/parts.tsx';

const KIT = pathOf('GET /kit/joute-kit.tgz', {});
/** PowerShell prefers npm's .ps1 scripts, which Windows refuses to run by default. */
const cmd = navigator.userAgent.includes('Windows') ? '.cmd' : '';

export function Kit(): ReactNode {
  const { game, settings } = useContest();
  const number = useSession().data?.team?.number;
  const entry = number === undefined ? 'IATeamXX' : entryName(number);
  const flags = [
    number === undefined ? '' : ` --team ${number}`,
    game === 'walle' ? '' : ` --game ${game}`,
    language === 'en' ? '' : ` --language ${language}`,
  ];
  return (
    <Card title={t('Test on your computer')}>
      <p>{t('The kit is the judge itself, with no server. Install Node 24, then run this in a terminal:')}</p>
      <pre className="commands">
        {[
          `npm${cmd} install -g --ignore-scripts ${location.origin}${KIT}`,
          `joute${cmd} init my-team${flags.join('')}`,
          'cd my-team',
          `joute${cmd} play ${entry}.ts random`,
        ].join('\n')}
      </pre>
      {settings.languages.includes('python') && (
        <p>{rich('To write in Python, add {flag} to the second line.', { flag: <code>--python</code> })}</p>
      )}
      {settings.languages.includes('webassembly') && (
        <p>
          {rich('To write in C or Rust, add {c} or {rust} to the second line.', {
            c: <code>--c</code>,
            rust: <code>--rust</code>,
          })}
        </p>
      )}
      <p className="hint">
        {rich(
          'Installing needs access to the npm registry. The new folder contains a tutorial. To install where this site cannot be reached, download {kit} first.',
          { kit: <a href={KIT}>joute-kit.tgz</a> },
        )}
      </p>
    </Card>
  );
}
