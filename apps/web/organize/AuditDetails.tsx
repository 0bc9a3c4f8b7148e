import type { ReactNode } from 'react';
import type { AuditPage } from '#api/organizing.ts';
import { WEEKEND } from '#api/weekend.ts';
import { labelOf } from '../language/fields.ts';
import { locale, t, told } from '../language/language.ts';
import { useGame } from '../match/game.ts';
import { formatMoment, useTimeZone } from '../shell/time.ts';
import { KINDS } from './Problems.tsx';

/** The server stores each change as `name: before → after`, with the values in JSON. */
const VALUE = String.raw`"(?:[^"\\]|\\.)*"|\[[^\]]*\]|[\w.+-]+`;
const CHANGE = new RegExp(`(\\w+): (${VALUE}) → (${VALUE})(?:, |$)`, 'g');

const TIMES = ['opening', 'deadline', 'startsAt', ...WEEKEND.map(({ key }) => key)];
const OPENINGS: Record<string, string> = {
  none: t('standard start'),
  mixed: t('standard start and random openings'),
  paired: t('random openings'),
};

export function AuditDetails({ action, subject }: AuditPage['entries'][number]): ReactNode {
  const timeZone = useTimeZone();
  const rules = useGame().data?.settings ?? [];
  if (action === 'retry') return subject.replace(/^\w+/, (kind) => KINDS[kind as keyof typeof KINDS].label);
  const changes = action.startsWith('change-') ? [...subject.matchAll(CHANGE)] : [];
  if (changes.length === 0) return subject;

  function inWords(name: string, json: string): string {
    if (json === 'null' || json === 'undefined') return t('none');
    if (json === 'true' || json === 'false') return json === 'true' ? t('yes') : t('no');
    if (/^-?[\d.]+$/.test(json)) return Number(json).toLocaleString(locale, { useGrouping: false });
    const text = json.replace(/^["[]|["\]]$/g, '').replace(/\\(["\\])/g, '$1');
    if (TIMES.includes(name) && !Number.isNaN(Date.parse(text))) return formatMoment(text, timeZone);
    return name === 'openings'
      ? (OPENINGS[text] ?? text)
      : name === 'pointsByRank'
        ? text.replaceAll(',', ' ')
        : text;
  }
  return (
    <div>
      <bdi>{subject.slice(0, changes[0].index).replace(/: $/, '')}</bdi>
      {changes.map(([whole, name, before, after]) => (
        <div key={whole}>
          {t('{field}: {before} → {after}', {
            field: labelOf(name) ?? told(rules.find((rule) => rule.name === name)?.label ?? name),
            before: inWords(name, before),
            after: inWords(name, after),
          })}
        </div>
      ))}
    </div>
  );
}
