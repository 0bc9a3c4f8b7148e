import type { ReactNode } from 'react';
import type { WorkerLinkView } from '#api/worker-links.ts';
import { sumOf } from '#core/sum.ts';
import { useContest } from '../../contest/contest.ts';
import { nameOf } from '../../contest/stages.ts';
import { formatMoment, useTimeZone } from '../../contest/time.ts';
import { t } from '../../language/language.ts';
import { ConfirmButton } from '../../parts/Confirm.tsx';
import { Fold } from '../../parts/Fold.tsx';
import { Badge } from '../../parts/parts.tsx';
import { concernOf, type ListedWorker } from './concerns.ts';
import { LinkRejudge } from './LinkRejudge.tsx';
import { WorkerTable } from './WorkerTable.tsx';

/** A longer list is folded. */
const LISTED_AT_ONCE = 5;

interface Props {
  link: WorkerLinkView;
  machines: readonly ListedWorker[];
  onEnd(): void;
}

export function WorkerLink({ link, machines, onEnd }: Props): ReactNode {
  const { name, createdAt, endedAt, played } = link;
  const timeZone = useTimeZone();
  return (
    <>
      <div className="row">
        <strong>
          <bdi>{name}</bdi>
        </strong>
        <time className="hint" dateTime={createdAt}>
          {formatMoment(createdAt, timeZone)}
        </time>
        {endedAt === null ? (
          <ConfirmButton
            label={t('End this link')}
            aria-label={t('End this link: {name}', { name })}
            className="small"
            title={t('End the link of {name}?', { name })}
            verb={t('End it')}
            onConfirm={onEnd}
          >
            <p>
              {t(
                'Its machines stop within seconds, and its line no longer works. What they played still counts, and you can then rejudge it.',
              )}
            </p>
          </ConfirmButton>
        ) : (
          <Badge tone="plain">{t('Link ended')}</Badge>
        )}
      </div>
      {endedAt === null && <Machines name={name} machines={machines} />}
      {played.length > LISTED_AT_ONCE ? (
        <Fold isCard={false} title={t('What its machines played')}>
          <Played link={link} />
        </Fold>
      ) : (
        <Played link={link} />
      )}
    </>
  );
}

/** Those that need attention come first, and those that are away last. */
function orderOf(machine: ListedWorker): number {
  return concernOf(machine) !== null ? 0 : machine.isPresent ? 1 : 2;
}

function Machines({ name, machines }: { name: string; machines: Props['machines'] }): ReactNode {
  const present = machines.filter(({ isPresent }) => isPresent);
  const unconfined = present.filter(({ wall }) => wall === null).length;
  return (
    <>
      <p>
        {present.length === 0
          ? t('None of its machines is present.')
          : t(
              '{count, plural, one {# machine is} other {# machines are}} present, with {cores, plural, one {# core} other {# cores}}.',
              { count: present.length, cores: sumOf(present, ({ jobs }) => jobs) },
            )}{' '}
        {unconfined > 0 &&
          t('On {count, number} of them, only Joute’s own sandbox confines the strategies.', {
            count: unconfined,
          })}
      </p>
      {machines.length > 0 && (
        <Fold isCard={false} opensAtOnce={machines.length <= LISTED_AT_ONCE} title={t('Its machines')}>
          <WorkerTable label={name} workers={[...machines].sort((a, b) => orderOf(a) - orderOf(b))} />
        </Fold>
      )}
    </>
  );
}

function Played({ link }: Pick<Props, 'link'>): ReactNode {
  const { slug } = useContest();
  return link.played.map((played) => {
    const run = `${nameOf(played)} #${played.id}`;
    return (
      <div key={played.id} className="row played">
        {t('Its machines played {count, plural, one {# match} other {# matches}} of {tournament}.', {
          count: played.matches,
          tournament: played.contest === slug ? run : `${run} (${played.contestName})`,
        })}
        {link.endedAt !== null && <LinkRejudge link={link} played={played} />}
      </div>
    );
  });
}
