// `11-900 - Ann Example - Mar 1, 2026 1000 AM/bot.ts`: the user's id, the assignment's, the name and the time.
// Without folders, ` - bot.ts` follows the time. In a group's hand-in, the group's id and name come first.
import { nameKey } from '#api/names.ts';
import type { Platform, Signature } from './platform.ts';

const SEPARATOR = ' - ';
const IDS = /^(\d+)-\d+$/;
const YEAR = /(?<!\d)20\d\d(?!\d)/;
/** The date is in the teacher's language and order. */
const DATES = [
  /^(?<month>[a-z]+)\.? (?<day>\d\d?),? (?<year>\d{4}),? (?<clock>.+)$/,
  /^(?<day>\d\d?)(?:er|\.)? (?:de )?(?<month>[a-z]+)\.?,? (?:de )?(?<year>\d{4}),? (?<clock>.+)$/,
  /^(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d) (?<clock>.+)$/,
];
/** A file's name cannot have the colon. */
const CLOCK = /^(\d\d?) ?[h:_.]? ?(\d\d)(?: ?([ap])\.? ?m\.?)?$/;
const MONTHS = ['en', 'fr', 'es', 'pt', 'nl', 'de'].flatMap((locale) => {
  const format = new Intl.DateTimeFormat(locale, { month: 'long', timeZone: 'UTC' });
  return Array.from({ length: 12 }, (_, month) => ({
    month,
    name: nameKey(format.format(Date.UTC(2000, month))),
  }));
});

function monthOf(text: string): number | undefined {
  if (/^\d/.test(text)) return Number(text) - 1;
  const months = new Set(MONTHS.filter(({ name }) => name.startsWith(text)).map(({ month }) => month));
  return months.size === 1 ? [...months][0] : undefined;
}

/** A date such as 03-01-2026 may be in either order, so it gives no time. */
function timeOf(text: string): number | undefined {
  const date = DATES.map((pattern) => pattern.exec(nameKey(text))?.groups).find(Boolean);
  if (date === undefined) return undefined;
  const [month, clock] = [monthOf(date.month), CLOCK.exec(date.clock)];
  if (month === undefined || clock === null) return undefined;
  const [, hour, minute, half] = clock;
  const hours = half === undefined ? Number(hour) : (Number(hour) % 12) + (half === 'p' ? 12 : 0);
  return Date.UTC(Number(date.year), month, Number(date.day), hours, Number(minute));
}

function sign(name: string): Signature | undefined {
  const parts = name.split(SEPARATOR);
  const id = IDS.exec(parts[0])?.[1];
  const at = parts.findIndex((part, index) => index > 1 && YEAR.test(part) && /\d\D+\d+\D+\d/.test(part));
  if (id === undefined || at < 0) return undefined;
  const author = parts.slice(1, at).join(SEPARATOR);
  return {
    author: { account: `${id} ${author}`, name: author, id: at === 2 ? id : undefined, separator: SEPARATOR },
    own: parts.slice(at + 1).join(SEPARATOR),
    attempt: parts[at],
    time: timeOf(parts[at]),
  };
}

export const brightspace: Platform = {
  read: ({ items }) => items.map(({ name }) => sign(name)),
  index: 'index.html',
};
