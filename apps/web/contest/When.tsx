import type { ReactNode } from 'react';
import { locale } from '../language/language.ts';
import { OWN_TIME_ZONE, useTimeZone } from './time.ts';

export function When({ time }: { time: string }): ReactNode {
  const timeZone = useTimeZone();
  const format = { weekday: 'short', hour: '2-digit', minute: '2-digit', second: '2-digit' } as const;
  const timeZoneName = timeZone === OWN_TIME_ZONE ? undefined : 'short';
  return (
    <time dateTime={time}>
      {new Date(time).toLocaleString(locale, { ...format, timeZone, timeZoneName })}
    </time>
  );
}
