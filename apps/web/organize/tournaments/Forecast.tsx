import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { Temporal } from 'temporal-polyfill';
import type { Forecast } from '#api/organizing.ts';
import { useApi } from '../../client/api.ts';
import { useContest } from '../../contest/contest.ts';
import { isSimple, nameOf } from '../../contest/stages.ts';
import { formatDuration, formatMoment, useNow, useTimeZone } from '../../contest/time.ts';
import { t } from '../../language/language.ts';
import { Card, Facts, Loaded } from '../../parts/parts.tsx';
import { Select } from '../../parts/Select.tsx';

/** Past this, more computers are worth the walk round the room. */
const LONG_MS = 3_600_000;

function MoreComputers(): ReactNode {
  const { slug } = useContest();
  return <Link to={`/c/${slug}/organize/workers`}>{t('Get the line that lets other computers judge')}</Link>;
}

export function TimeLeft({ id }: { id: number }): ReactNode {
  const timeZone = useTimeZone();
  const { data, dataUpdatedAt } = useApi('GET /tournaments/:id/forecast', { id }, { refetchInterval: 3000 });
  if (data === undefined) return null;
  if (data.durationMs === null) return t('No worker is present, so nothing is being judged.');
  return (
    <>
      {t('About {duration} left: it should end on {time}.', {
        duration: formatDuration(data.durationMs),
        time: formatMoment(dataUpdatedAt + data.durationMs, timeZone),
      })}{' '}
      {data.durationMs > LONG_MS && <MoreComputers />}
    </>
  );
}

export function ForecastCard(): ReactNode {
  const { slug, stages } = useContest();
  const [chosen, setChosen] = useState('');
  const stage = (stages.find(({ key }) => key === chosen) ?? stages.at(0))?.key;
  const query = useApi('GET /contests/:slug/forecast', { slug, query: { stage } }, { refetchInterval: 5000 });
  return (
    <Card title={t('If a tournament started now')}>
      {!isSimple(stages) && (
        <div className="field">
          <Select
            label={t('Stage')}
            value={stage}
            options={stages.map((each) => [each.key, nameOf(each)])}
            onChange={setChosen}
          />
        </div>
      )}
      <Loaded query={query}>
        {(forecast) =>
          forecast.matches === 0 ? (
            <p className="hint">{t('A forecast needs two entries.')}</p>
          ) : (
            <Figures forecast={forecast} stage={stage} />
          )
        }
      </Loaded>
    </Card>
  );
}

type Props = { forecast: Forecast; stage?: string };

function Figures({ forecast, stage }: Props): ReactNode {
  const { matches, cores, joinedCores, durationMs, worstCoreMs, pairings, pairingsTimed } = forecast;
  return (
    <>
      <Facts
        rows={[
          [t('Matches'), matches],
          [
            t('Cores present'),
            joinedCores === 0
              ? cores
              : t('{cores, number}, of which {joinedCores, number} on joined machines', {
                  cores,
                  joinedCores,
                }),
          ],
          [t('It would take about'), durationMs === null ? '∞' : formatDuration(durationMs)],
          [
            t('If every move took all the time allowed'),
            cores === 0 ? '∞' : formatDuration(worstCoreMs / cores),
          ],
        ]}
      />
      <p className="hint">
        {pairingsTimed < pairings &&
          t(
            '{timed} of {pairings} pairings have been timed in play. The others are estimated from their upload checks, so this is rough.',
            { timed: pairingsTimed, pairings },
          )}
      </p>
      {durationMs === null && cores > 0 && (
        <p className="hint">{t('It would wait for an upload’s check, and joined machines check none.')}</p>
      )}
      <FinishBy forecast={forecast} stage={stage} />
    </>
  );
}

function FinishBy({ forecast: { coreMs, durationMs }, stage }: Props): ReactNode {
  const timeZone = useTimeZone();
  const [hour, setHour] = useState('');
  const now = Temporal.Instant.fromEpochMilliseconds(useNow()).toZonedDateTimeISO(timeZone);
  const today = hour === '' ? null : now.withPlainTime(hour);
  const end =
    today !== null && today.epochMilliseconds <= now.epochMilliseconds ? today.add({ days: 1 }) : today;
  const minutes = end === null ? Infinity : (end.epochMilliseconds - now.epochMilliseconds) / 60_000;
  return (
    <>
      <div className="field">
        <label>
          {t('To finish by')}
          <input type="time" value={hour} onChange={(event) => setHour(event.target.value)} />
        </label>
        <output>
          {end !== null &&
            t('{count, plural, one {# core} other {# cores}} would finish by {time}.', {
              count: Math.ceil(coreMs / (end.epochMilliseconds - now.epochMilliseconds)),
              time: formatMoment(end.epochMilliseconds, timeZone),
            })}
        </output>
      </div>
      {durationMs !== null && durationMs > minutes * 60_000 && (
        <WhatFits stage={stage} minutes={Math.max(1, Math.floor(minutes))} />
      )}
      {durationMs !== null && durationMs > Math.min(LONG_MS, minutes * 60_000) && (
        <p>
          <MoreComputers />
        </p>
      )}
    </>
  );
}

function WhatFits({ stage, minutes }: { stage?: string; minutes: number }): ReactNode {
  const { slug } = useContest();
  const fit = useApi('GET /contests/:slug/forecast', { slug, query: { stage, minutes } }).data?.fits;
  if (fit === undefined) return null;
  if (fit === null) return <p className="notice">{t('No tournament fits in that time on these cores.')}</p>;
  const { matchesPerPairing, matches } = fit;
  const duration = formatDuration(fit.durationMs);
  return (
    <p className="notice" role="status">
      {matchesPerPairing === undefined
        ? t(
            'On these cores, a rated tournament of {matches, number} matches would fit. It would take about {duration}.',
            { matches, duration },
          )
        : t(
            'On these cores, a round-robin with {matchesPerPairing} matches in a pairing would fit. It would take about {duration}.',
            { matchesPerPairing, duration },
          )}{' '}
      <Link to="settings#stages">{t('Change the stages')}</Link>
    </p>
  );
}
