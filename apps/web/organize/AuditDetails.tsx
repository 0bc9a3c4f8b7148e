import type { ReactNode } from 'react';
import type { AuditPage } from '#api/organizing.ts';
import { useContest } from '../contest/contest.ts';
import { useGame } from '../contest/game.ts';
import { nameAmong, wordsOf } from '../contest/stages.ts';
import { formatMoment, useTimeZone } from '../contest/time.ts';
import { labelOf } from '../language/fields.ts';
import { locale, t } from '../language/language.ts';
import { KINDS } from './Problems.tsx';

/** The server stores each change as `name: before → after`, with the values in JSON. */
const VALUE = String.raw`"(?:[^"\\]|\\.)*"|\[[^\]]*\]|[\w.+-]+`;
const CHANGE = new RegExp(`([\\w-]+): (${VALUE}) → (${VALUE})(?:, |$)`, 'g');

const TIME = /^"\d{4}-\d\d-\d\dT[\d:.]+Z"$/;
const OPENINGS: Record<string, string> = {
  none: t('standard start'),
  mixed: t('standard start and random openings'),
  paired: t('random openings'),
};

export function AuditDetails({ action, subject }: AuditPage['entries'][number]): ReactNode {
  const timeZone = useTimeZone();
  const rules = useGame().data?.settings;
  const { stages } = useContest();
  if (action === 'start-stage') return subject.replace(/.*(?= #\d+$)/, (name) => nameAmong(stages, name));
  if (action === 'retry') return subject.replace(/^\w+/, (kind) => KINDS[kind as keyof typeof KINDS].label);
  const changes = action.startsWith('change-') ? [...subject.matchAll(CHANGE)] : [];
  if (changes.length === 0) return subject;

  function inWords(name: string, json: string): string {
    if (json === 'null' || json === 'undefined') return t('none');
    if (json === 'true' || json === 'false') return json === 'true' ? t('yes') : t('no');
    if (/^-?[\d.]+$/.test(json)) return Number(json).toLocaleString(locale, { useGrouping: false });
    const text = json.replace(/^["[]|["\]]$/g, '').replace(/\\(["\\])/g, '$1');
    if (TIME.test(json)) return formatMoment(text, timeZone);
    return name === 'openings'
      ? (OPENINGS[text] ?? text)
      : name === 'pointsByRank'
        ? text.replaceAll(',', ' ')
        : text;
  }
  function fieldOf(name: string, values: string[]): string {
    // A contest's schedule has each stage's start under that stage's key.
    const isSchedule = action === 'change-contest' && values.some((json) => TIME.test(json));
    const stage = isSchedule ? stages.find(({ key }) => key === name) : undefined;
    return stage ? wordsOf(stage).starts : (labelOf(name, rules) ?? name);
  }
  return (
    <div>
      <bdi>{subject.slice(0, changes[0].index).replace(/: $/, '')}</bdi>
      {changes.map(([whole, name, before, after]) => (
        <div key={whole}>
          {t('{field}: {before} → {after}', {
            field: fieldOf(name, [before, after]),
            before: inWords(name, before),
            after: inWords(name, after),
          })}
        </div>
      ))}
    </div>
  );
}
