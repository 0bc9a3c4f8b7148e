import { type ReactNode, useState } from 'react';
import { Temporal } from 'temporal-polyfill';
import type { ContestView } from '#api/contests.ts';
import { changeContest, useAction } from '../../client/api.ts';
import { Countdown } from '../../contest/Countdown.tsx';
import { useContest } from '../../contest/contest.ts';
import { nameOf, namesOf, wordsOf } from '../../contest/stages.ts';
import { hasTimes, useNow, useTimeZone } from '../../contest/time.ts';
import { FIELDS } from '../../language/fields.ts';
import { t } from '../../language/language.ts';
import { Confirm } from '../../parts/Confirm.tsx';
import { useEdits, type Values } from '../../parts/edits.ts';
import { Input } from '../../parts/Input.tsx';
import { Card, submitTo } from '../../parts/parts.tsx';
import { Select } from '../../parts/Select.tsx';
import { Extensions } from '../Extensions.tsx';
import { onTheClock } from './clock.ts';
import { Save } from './Save.tsx';

export function Schedule(): ReactNode {
  const contest = useContest();
  const { slug, schedule, stages } = contest;
  const labels = new Map([
    ['deadline', FIELDS.deadline],
    ...stages
      .filter(({ key }) => key !== 'deadline')
      .map((stage) => [stage.key, wordsOf(stage).starts] as const),
    ['opening', FIELDS.opening],
  ]);
  const names = [...labels.keys()];
  const { timeZone } = schedule;
  const shownZone = useTimeZone();
  const zoneEdits = useEdits({ timeZone: shownZone });
  const zone = String(zoneEdits.values.timeZone);
  // A saved time is a moment. Another zone shows it in other figures, and only a time that was typed is sent.
  const saved = Object.fromEntries(names.map((name) => [name, onTheClock(schedule[name], zone)]));
  const edits = useEdits(saved);
  const changed = names.filter((name) => name in edits.changed);
  const chooseZone = (chosen: string): void => {
    // A field that was typed back to its saved time must follow the zone too.
    edits.forget(saved);
    zoneEdits.set('timeZone', chosen);
  };
  const save = useAction((values: Values) => {
    const times = Object.fromEntries(changed.map((name) => [name, values[name] || null]));
    return changeContest(slug, {
      schedule: { ...(zone !== timeZone && { timeZone: zone }), ...times },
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
    <Card title={t('Schedule')}>
      <p className="hint">
        {t(
          'Leave a start time empty to start that tournament by hand. With no closing time, uploads stay open. If Joute is not running at a start time, the tournament starts as soon as it is back.',
        )}
      </p>
      <form onSubmit={submitTo(() => (closesUploads() ? setAsking(true) : saveNow()))}>
        <div className="settings">
          {[...labels].map(([name, label]) => (
            <Input key={name} edits={edits} name={name} label={label} type="datetime-local" />
          ))}
          <Select
            label={FIELDS.timeZone}
            name="timeZone"
            value={zone}
            options={[...new Set([shownZone, 'UTC', ...Intl.supportedValuesOf('timeZone')])].map((zone) => [
              zone,
              zone,
            ])}
            onChange={chooseZone}
          />
        </div>
        {zone !== shownZone && hasTimes(contest) && (
          <p className="notice" role="status">
            {t(
              'The saved times stay the same moments, and are now shown in {zone}. To move one, type its new time.',
              { zone },
            )}
          </p>
        )}
        {warningsOf(contest).map((warning) => (
          <p key={warning} className="notice bad">
            {warning}
          </p>
        ))}
        <Extensions />
        <Countdown />
        <Save
          action={save}
          changed={{ ...edits.changed, ...zoneEdits.changed }}
          verb={t('Save the schedule')}
        />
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
          <Extensions />
        </Confirm>
      )}
    </Card>
  );
}

function warningsOf({ schedule: { opening, deadline }, stages }: ContestView): string[] {
  const isBefore = (a: string | null, b: string | null): boolean => a !== null && b !== null && a < b;
  const finals = stages.filter(({ weight }) => weight > 0);
  // A league's first weeks start early on purpose, and its last one takes the last uploads.
  const lostAt = finals.every(({ startsAt }) => isBefore(startsAt, deadline)) ? deadline : null;
  const early = finals.filter((stage) => isBefore(stage.startsAt, stage.deadline ?? lostAt));
  // A stage comes after the one that sends it its teams, and points come after the trial runs that are listed first.
  const misordered = stages.flatMap((first, index) => {
    const second = stages.find(
      ({ from, weight, startsAt }, at) =>
        (from?.stage === first.key || (at > index && first.weight === 0 && weight > 0)) &&
        isBefore(startsAt, first.startsAt),
    );
    return second
      ? t('{first} starts after {second}.', { first: nameOf(first), second: nameOf(second) })
      : [];
  });
  const times = [deadline, ...stages.map(({ startsAt }) => startsAt)];
  return [
    early.length > 0 &&
      t(
        '{stages} {count, plural, one {starts} other {start}} before uploads close, so the last uploads will not count.',
        { stages: namesOf(early), count: early.length },
      ),
    ...misordered,
    opening !== null &&
      times.some((time) => time !== null && time <= opening) &&
      t('The game is still hidden when uploads close or a tournament starts.'),
  ].filter((warning) => warning !== false);
}
