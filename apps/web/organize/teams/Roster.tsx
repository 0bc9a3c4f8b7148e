import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { formWith } from '../../api.ts';
import { rich, t } from '../../language/language.ts';
import { FilePicker } from '../../shell/FilePicker.tsx';
import { Badge, Failure } from '../../shell/parts.tsx';
import { Table } from '../../shell/Table.tsx';
import { usePreview } from './preview.ts';

export function Roster(): ReactNode {
  const { answer, error, isApplied, isPending, preview, apply } = usePreview(
    'POST /contests/:slug/teams/import',
  );
  const count = answer?.teams.filter(({ isNew }) => isNew).length ?? 0;
  return (
    <section className="card">
      <h2>{t('Import a roster')}</h2>
      <FilePicker
        disabled={isPending}
        label={t('Choose the roster')}
        hint={t('A CSV file with a column “name”, and “number” if you wish')}
        onPick={(files) => preview({ query: {}, form: formWith('file', files) })}
      />
      <Failure error={error} />
      {answer && isApplied && (
        <p className="notice good" role="status">
          {rich(
            '{count, plural, one {# team was} other {# teams were}} added. Now <link>print their sign-in cards</link>.',
            {
              count,
              link: (words) => <Link to="cards">{words}</Link>,
            },
          )}
        </p>
      )}
      {answer && !isApplied && (
        <div className="preview">
          <Table
            label={t('Preview of the roster')}
            rows={answer.teams}
            columns={{
              [t('No.')]: ({ number, isNumberChosen }) =>
                isNumberChosen ? (
                  <>
                    {number} <Badge tone="gold">{t('Not in the file')}</Badge>
                  </>
                ) : (
                  number
                ),
              [t('Team')]: ({ name }) => <bdi>{name}</bdi>,
              [t('State')]: ({ isNew }) =>
                isNew ? (
                  <Badge tone="good">{t('New')}</Badge>
                ) : (
                  <Badge tone="plain">{t('Already here')}</Badge>
                ),
            }}
          />
          <button type="button" className="primary" disabled={count === 0} onClick={apply}>
            {t('Add {count, plural, one {# team} other {# teams}}', { count })}
          </button>
        </div>
      )}
    </section>
  );
}
