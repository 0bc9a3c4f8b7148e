import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { formWith } from '../../client/api.ts';
import { useContest } from '../../contest/contest.ts';
import { rich, t } from '../../language/language.ts';
import { FilePicker } from '../../parts/FilePicker.tsx';
import { Card, Failure } from '../../parts/parts.tsx';
import { usePreview } from './preview.ts';
import { RosterChoices } from './RosterChoices.tsx';
import { RosterPreview } from './RosterPreview.tsx';

export function Roster(): ReactNode {
  const preview = usePreview('POST /contests/:slug/teams/import');
  const { round, answer, error, isApplied, isPending, start, apply } = preview;
  const { registrationOpen } = useContest();
  const count = answer?.teams.filter(({ isNew }) => isNew).length ?? 0;
  return (
    <Card title={t('Import a roster')}>
      <FilePicker
        disabled={isPending}
        label={t('Choose the roster')}
        hint={t('A list of teams, or of students with their teams, as .xlsx, .ods or .csv')}
        onPick={(files) => start({ choices: {}, form: formWith('file', files) })}
      />
      <Failure error={error ?? null} />
      {isApplied ? (
        <p className="notice good" role="status">
          {count === 0
            ? t('The changes were applied.')
            : rich(
                '{count, plural, one {# team was} other {# teams were}} added. Now <link>print their sign-in cards</link>.',
                { count, link: (words) => <Link to="cards">{words}</Link> },
              )}{' '}
          {!registrationOpen && t('Teams can no longer sign themselves up.')}
        </p>
      ) : (
        <RosterChoices key={round} preview={preview} />
      )}
      {answer && !isApplied && (
        <div className="preview" aria-busy={isPending}>
          <RosterPreview answer={answer} />
          {registrationOpen && (
            <p className="notice">
              {t(
                'Importing closes registration, so that no stranger joins your class. You can open it again below.',
              )}
            </p>
          )}
          <button
            type="button"
            className="primary"
            disabled={isPending || count + answer.changes.length === 0}
            onClick={apply}
          >
            {count === 0 && answer.changes.length > 0
              ? t('Apply {count, plural, one {# change} other {# changes}}', { count: answer.changes.length })
              : t('Add {count, plural, one {# team} other {# teams}}', { count })}
          </button>
        </div>
      )}
    </Card>
  );
}
