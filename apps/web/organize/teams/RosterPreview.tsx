import type { ReactNode } from 'react';
import type { Answer } from '#api/routes.ts';
import type { MemberChange } from '#api/teams.ts';
import { rich, t } from '../../language/language.ts';
import { Badge } from '../../parts/parts.tsx';
import { Table } from '../../parts/Table.tsx';
import { Names } from '../../team/Names.tsx';

export function RosterPreview({
  answer,
}: {
  answer: Answer<'POST /contests/:slug/teams/import'>;
}): ReactNode {
  const { teams, withoutTeam, emptied, skipped } = answer;
  const unmarked = teams
    .flatMap(({ members }) => members)
    .filter(({ email, ids }) => email === '' && ids.length === 0).length;
  // The members of a new team are in the table of teams already.
  const newTeams = new Set(teams.filter(({ isNew }) => isNew).map(({ name }) => name));
  const changes = answer.changes.filter(({ from, to }) => from !== null || !newTeams.has(String(to)));
  return (
    <>
      {changes.length > 0 && (
        <Table
          label={t('What would change')}
          rows={changes}
          columns={{
            [t('Student')]: (change) => <Names members={[change]} />,
            [t('What would change')]: describe,
          }}
        />
      )}
      {emptied.length > 0 && (
        <p className="notice gold">
          {t(
            'These teams would have no student left: {teams}. They stay in the contest unless you withdraw them.',
            { teams: emptied.join(', ') },
          )}
        </p>
      )}
      {withoutTeam.length > 0 && (
        <p className="notice gold">
          {rich(
            '{count, plural, one {# student has} other {# students have}} no team, and will have no row in the grades: {names}.',
            { count: withoutTeam.length, names: <Names members={withoutTeam} /> },
          )}
        </p>
      )}
      {skipped.length > 0 && (
        <p className="notice">
          {rich('These rows are not students or teams, and are left out: {names}.', {
            names: (
              <Names
                members={skipped.map(({ row, text }) => ({
                  name: t('{name} (row {row})', { name: text, row }),
                }))}
              />
            ),
          })}
        </p>
      )}
      {unmarked > 0 && (
        <p className="hint">
          {t(
            '{count, plural, one {# student has} other {# students have}} no id and no email address. Hand-ins and gradebooks can find them only by name.',
            { count: unmarked },
          )}
        </p>
      )}
      <Table
        label={t('Preview of the roster')}
        rows={teams}
        columns={{
          [t('No.')]: ({ number, isNumberChosen }) => (
            <span>
              {number} {isNumberChosen && <Badge tone="gold">{t('Chosen by Joute')}</Badge>}
            </span>
          ),
          [t('Team')]: ({ name, listedAs, resembles, members }) => (
            <div>
              <bdi>{name}</bdi>{' '}
              {listedAs && <Badge tone="gold">{t('Listed as “{name}”', { name: listedAs })}</Badge>}
              {resembles && <Badge tone="bad">{t('Looks like “{name}”', { name: resembles })}</Badge>}
              {members.length > 0 && (
                <div className="hint">
                  <Names members={members} />
                </div>
              )}
            </div>
          ),
          [t('State')]: ({ isNew }) => (
            <Badge tone={isNew ? 'good' : 'plain'}>{isNew ? t('New') : t('Already here')}</Badge>
          ),
        }}
      />
    </>
  );
}

function describe({ from, to, email, ids }: MemberChange): string {
  if (to === null) return t('Leaves {from}', { from: String(from) });
  if (from === null) return t('Joins {to}', { to });
  return from === to
    ? t('Has a new name, address or id ({now})', { now: [email, ...ids].filter(Boolean).join(', ') || '–' })
    : t('Moves from {from} to {to}', { from, to });
}
