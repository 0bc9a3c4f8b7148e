import { type ReactNode, useState } from 'react';
import { Temporal } from 'temporal-polyfill';
import { WEEKEND } from '#api/weekend.ts';
import { request, useAction } from '../../api.ts';
import { FIELDS } from '../../language/fields.ts';
import { t } from '../../language/language.ts';
import { Confirm } from '../../shell/Confirm.tsx';
import { Countdown } from '../../shell/Countdown.tsx';
import { useContest } from '../../shell/contest.ts';
import { useEdits, type Values } from '../../shell/edits.ts';
import { Input } from '../../shell/Input.tsx';
import { submitTo } from '../../shell/parts.tsx';
import { dayOf } from '../../shell/stages.ts';
import { hasTimes, useNow, useTimeZone } from '../../shell/time.ts';
import { onTheClock } from './clock.ts';
import { Save } from './Save.tsx';

export function Schedule(): ReactNode {
  const contest = useContest();
  const { slug, schedule, stages } = contest;
  const days = WEEKEND.map(({ key }) => key).filter((day) => stages.some((stage) => dayOf(stage) === day));
  const names = ['deadline', ...days, 'opening'] as const;
  const { timeZone, opening, deadline, friday, saturday } = schedule;
  const shownZone = useTimeZone();
  const zoneEdits = useEdits({ timeZone: shownZone });
  const zone = String(zoneEdits.values.timeZone);
  // A saved time is a moment. Another zone shows it in other figures, and only a time that was typed is sent.
  const edits = useEdits(Object.fromEntries(names.map((name) => [name, onTheClock(schedule[name], zone)])));
  const changed = names.filter((name) => name in edits.changed);
  const chooseZone = (chosen: string): void => {
    // A field that was typed back to its saved time must follow the zone too.
    edits.forget({});
    zoneEdits.set('timeZone', chosen);
  };
  const save = useAction((values: Values) => {
    const times = Object.fromEntries(changed.map((name) => [name, values[name] || null]));
    return request('PATCH /contests/:slug', {
      slug,
      body: {
        schedule: { ...(zone !== timeZone && { timeZone: zone }), ...times },
      },
    });
  });
  const saveNow = (): void =>
    save.mutate(edits.values, {
      onSuccess(_, sent) {
        edits.forget(sent);
        zoneEdits.forget({ timeZone: zone });
      },
    });

  const [isAsking, setAsking] = useState(false);
  const now = useNow();
  const closesUploads = (): boolean =>
    changed.includes('deadline') &&
    edits.values.deadline !== '' &&
    Temporal.PlainDateTime.from(String(edits.values.deadline)).toZonedDateTime(zone).epochMilliseconds <= now;
  return (
    <section className="card">
      <h2>{t('Schedule')}</h2>
      <p className="hint">
        {t(
          'Leave a start time empty to start that tournament by hand. With no closing time, uploads stay open. If Joute is not running at a start time, the tournament starts as soon as it is back.',
        )}
      </p>
      <form onSubmit={submitTo(() => (closesUploads() ? setAsking(true) : saveNow()))} onChange={save.reset}>
        <div className="settings">
          {names.map((name) => (
            <Input
              key={name}
              edits={edits}
              name={name}
              label={FIELDS[name]}
              type="datetime-local"
              max="9999-12-30T00:00"
            />
          ))}
          <label>
            {t('Time zone')}
            <select name="timeZone" value={zone} onChange={(event) => chooseZone(event.target.value)}>
              {[...new Set([shownZone, 'UTC', ...Intl.supportedValuesOf('timeZone')])].map((zone) => (
                <option key={zone}>{zone}</option>
              ))}
            </select>
          </label>
        </div>
        {zone !== shownZone && hasTimes(contest) && (
          <p className="notice" role="status">
            {t(
              'The saved times stay the same moments, and are now shown in {zone}. To move one, type its new time.',
              { zone },
            )}
          </p>
        )}
        {deadline !== null && saturday !== null && saturday < deadline && (
          <p className="notice bad">
            {t('Saturday starts before uploads close, so the last uploads will not count.')}
          </p>
        )}
        {friday !== null && saturday !== null && saturday < friday && (
          <p className="notice bad">{t('Friday starts after Saturday.')}</p>
        )}
        {opening !== null &&
          [deadline, friday, saturday].some((time) => time !== null && time <= opening) && (
            <p className="notice bad">
              {t('The game is still hidden when uploads close or a tournament starts.')}
            </p>
          )}
        <Countdown />
        <Save action={save} verb={t('Save the schedule')} />
      </form>
      {isAsking && (
        <Confirm
          title={t('That deadline has already passed')}
          verb={t('Close uploads now')}
          onConfirm={saveNow}
          onClose={() => setAsking(false)}
        >
          <p>
            {t(
              'Uploads will close at once, for every team. Files that were sent after that time still count. A later deadline opens uploads again.',
            )}
          </p>
        </Confirm>
      )}
    </section>
  );
}
