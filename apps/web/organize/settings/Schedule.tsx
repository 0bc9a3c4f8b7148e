import type { ReactNode } from 'react';
import { Temporal } from 'temporal-polyfill';
import { request, useAction } from '../../api.ts';
import { t } from '../../language/language.ts';
import { useContest } from '../../shell/ContestLayout.tsx';
import { Countdown } from '../../shell/Countdown.tsx';
import { submitTo } from '../../shell/parts.tsx';
import { Save } from './Save.tsx';

const TIMES = [
  ['deadline', t('Uploads close')],
  ['friday', t('Friday starts')],
  ['saturday', t('Saturday starts')],
] as const;

export const OWN_TIME_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

export function Schedule(): ReactNode {
  const { slug, schedule } = useContest();
  const { timeZone, deadline, friday, saturday } = schedule;
  // Until a time is set, the server's zone is only a guess, and often UTC.
  const shownZone = TIMES.some(([name]) => schedule[name] !== null) ? timeZone : OWN_TIME_ZONE;
  const onTheClock = (time: string | null): string =>
    time === null
      ? ''
      : Temporal.Instant.from(time)
          .toZonedDateTimeISO(timeZone)
          .toPlainDateTime()
          .toString({ smallestUnit: 'minute' });
  const save = useAction((form: FormData) => {
    const chosenZone = form.get('timeZone');
    const changed = TIMES.filter(
      ([name]) => chosenZone !== timeZone || form.get(name) !== onTheClock(schedule[name]),
    );
    const times = Object.fromEntries(changed.map(([name]) => [name, form.get(name) || null]));
    return request('PATCH', `/contests/${slug}`, { schedule: { timeZone: chosenZone, ...times } });
  });
  return (
    <section className="card">
      <h2>{t('Schedule')}</h2>
      <p className="hint">
        {t(
          'Leave a time empty to do that by hand. A start that falls while Joute is stopped happens as soon as it is back.',
        )}
      </p>
      <form onSubmit={submitTo(save.mutate)} onChange={save.reset}>
        <div className="settings">
          {TIMES.map(([name, label]) => (
            <label key={name}>
              {label}
              <input name={name} type="datetime-local" defaultValue={onTheClock(schedule[name])} />
            </label>
          ))}
          <label>
            {t('Time zone')}
            <select name="timeZone" defaultValue={shownZone}>
              {[...new Set([shownZone, 'UTC', ...Intl.supportedValuesOf('timeZone')])].map((zone) => (
                <option key={zone}>{zone}</option>
              ))}
            </select>
          </label>
        </div>
        {deadline !== null && saturday !== null && saturday < deadline && (
          <p className="notice bad">
            {t('Saturday starts before uploads close, so the last uploads will not count.')}
          </p>
        )}
        {friday !== null && saturday !== null && saturday < friday && (
          <p className="notice bad">{t('Friday starts after Saturday.')}</p>
        )}
        <Countdown />
        <Save action={save} verb={t('Save the schedule')} />
      </form>
    </section>
  );
}
