import type { ReactNode } from 'react';
import type { Overview } from '#api/organizing.ts';
import { describeCannotWait } from '../contest/extension.ts';
import { formatMoment, useNow, useTimeZone } from '../contest/time.ts';
import { rich, t } from '../language/language.ts';
import { useOverview } from './OrganizeLayout.tsx';

/** Those that a stage would cut short if it started now. */
export function useRunningExtensions(): Overview['extensions'] {
  const now = useNow();
  return useOverview().extensions.filter(
    ({ isInForce, deadline }) => isInForce && Date.parse(deadline) > now,
  );
}

/** Who has more time, and which stages cannot wait for them. One that is over stays while the `latest` stage to run has not waited. */
export function Extensions({ latest }: { latest?: string }): ReactNode {
  const timeZone = useTimeZone();
  const running = useRunningExtensions();
  const shown = useOverview().extensions.filter(
    (each) => running.includes(each) || (each.isInForce && each.cannotWait.some(({ key }) => key === latest)),
  );
  return shown.map((extension) => (
    <p key={extension.team.id} className={extension.cannotWait.length > 0 ? 'notice gold' : 'notice'}>
      <ExtensionOf {...extension} /> {describeCannotWait(extension, timeZone).join(' ')}
    </p>
  ));
}

function ExtensionOf({ team, deadline }: Overview['extensions'][number]): ReactNode {
  const timeZone = useTimeZone();
  return rich('{team} has an extension until {time}.', {
    team: <bdi>{team.name}</bdi>,
    time: formatMoment(deadline, timeZone),
  });
}

/** What a start by hand does to the teams that have more time. `deadline` is the stage's own. */
export function ExtensionsAtStart({ deadline }: { deadline: string | null }): ReactNode {
  const running = useRunningExtensions();
  const respected = useOverview().extensions.filter(
    (each) => !running.includes(each) && deadline !== null && each.deadline > deadline,
  );
  return (
    <>
      {respected.map((extension) => (
        <p key={extension.team.id}>
          <ExtensionOf {...extension} /> {t('Its uploads until then count.')}
        </p>
      ))}
      {running.map((extension) => (
        <p key={extension.team.id} className="notice bad">
          <ExtensionOf {...extension} />{' '}
          {t(
            'A start cannot wait for it: what it uploads from now on will not play, unless you run this again.',
          )}
        </p>
      ))}
    </>
  );
}
