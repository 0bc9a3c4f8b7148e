import { type ReactNode, useState } from 'react';
import { Temporal } from 'temporal-polyfill';
import type { Forecast } from '#api/organizing.ts';
import { useApi } from '../../api.ts';
import { t } from '../../language/language.ts';
import { useContest } from '../../shell/contest.ts';
import { Facts, Loaded } from '../../shell/parts.tsx';
import { formatDuration, formatMoment, useNow } from '../../shell/time.ts';

export function TimeLeft({ id }: { id: number }): ReactNode {
  const { timeZone } = useContest().schedule;
  const { data, dataUpdatedAt } = useApi('GET /tournaments/:id/forecast', { id }, { refetchInterval: 3000 });
  if (data === undefined) return null;
  if (data.durationMs === null) return t('No worker is present, so nothing is being judged.');
  return t('About {duration} left: it should end on {time}.', {
    duration: formatDuration(data.durationMs),
    time: formatMoment(dataUpdatedAt + data.durationMs, timeZone),
  });
}

export function ForecastCard(): ReactNode {
  const query = useApi(
    'GET /contests/:slug/forecast',
    { slug: useContest().slug },
    { refetchInterval: 5000 },
  );
  return (
    <section className="card">
      <h2>{t('If a tournament started now')}</h2>
      <Loaded query={query}>
        {(forecast) =>
          forecast.matches === 0 ? (
            <p className="hint">{t('A forecast needs two entries.')}</p>
          ) : (
            <Figures forecast={forecast} />
          )
        }
      </Loaded>
    </section>
  );
}

function Figures({ forecast }: { forecast: Forecast }): ReactNode {
  const { matches, cores, durationMs, coreMs, worstCoreMs, pairings, pairingsTimed } = forecast;
  return (
    <>
      <Facts
        rows={[
          [t('Matches'), matches],
          [t('Cores present'), cores],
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
      <CoresNeeded coreMs={coreMs} />
    </>
  );
}

function CoresNeeded({ coreMs }: { coreMs: number }): ReactNode {
  const { timeZone } = useContest().schedule;
  const [hour, setHour] = useState('');
  const now = Temporal.Instant.fromEpochMilliseconds(useNow()).toZonedDateTimeISO(timeZone);
  const today = hour === '' ? null : now.withPlainTime(hour);
  const end =
    today !== null && today.epochMilliseconds <= now.epochMilliseconds ? today.add({ days: 1 }) : today;
  return (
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
  );
}
