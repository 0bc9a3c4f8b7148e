import { useSyncExternalStore } from 'react';
import type { PublicContest } from '#api/contests.ts';
import { useSession } from '../client/session.ts';
import { locale, t } from '../language/language.ts';
import { usePublicContest } from './contest.ts';

// The whole page shares one clock, so that the countdown and every upload control change together.
let clock = Date.now();
const listeners = new Set<() => void>();
setInterval(() => {
  clock = Date.now();
  for (const listener of listeners) listener();
}, 1000);

function onTick(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** The server's time, each second. A student's clock may be minutes off, and the deadline is not. */
export function useNow(): number {
  const { data, dataUpdatedAt } = useSession();
  const now = useSyncExternalStore(onTick, () => clock);
  return now + (data === undefined ? 0 : Date.parse(data.now) - dataUpdatedAt);
}

/** Writes a duration in its two largest units. */
export function formatDuration(ms: number): string {
  const total = Math.max(0, Math.round(ms / 1000));
  const [days, hours, minutes, seconds] = [
    total / 86_400,
    (total / 3600) % 24,
    (total / 60) % 60,
    total % 60,
  ].map(Math.floor);
  if (days > 0) return t('{days} d {hours} h', { days, hours });
  if (hours > 0) return `${hours} h ${minutes} min`;
  return minutes > 0 ? `${minutes} min ${seconds} s` : `${seconds} s`;
}

export function formatMoment(time: string | number, timeZone: string): string {
  const format = {
    weekday: 'short',
    day: 'numeric',
    month: 'short',
    hour: '2-digit',
    minute: '2-digit',
    timeZoneName: 'short',
  } as const;
  return new Date(time).toLocaleString(locale, { ...format, timeZone });
}

export const OWN_TIME_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** The zone of every time on a contest's pages. Until a time is set, UTC is only the server's guess, and the browser's is better. */
export function useTimeZone(): string {
  const contest = usePublicContest();
  const { timeZone } = contest.schedule;
  return timeZone === 'UTC' && !hasTimes(contest) ? OWN_TIME_ZONE : timeZone;
}

export function hasTimes({ schedule, stages }: PublicContest): boolean {
  return [
    schedule.opening,
    schedule.deadline,
    ...stages.flatMap((stage) => [stage.startsAt, stage.deadline]),
  ].some((time) => time !== null);
}
