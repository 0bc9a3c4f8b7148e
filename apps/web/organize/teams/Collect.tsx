import type { ReactNode } from 'react';
import type { CollectedRow } from '#api/submissions.ts';
import { formWith } from '../../api.ts';
import { t } from '../../language/language.ts';
import { FilePicker } from '../../shell/FilePicker.tsx';
import { Badge, Failure, type Tone } from '../../shell/parts.tsx';
import { Table } from '../../shell/Table.tsx';
import { useOverview } from '../OrganizeLayout.tsx';
import { usePreview } from './preview.ts';
import { LatestUpload } from './TeamTable.tsx';

const FATES: Record<CollectedRow['fate'], [Tone, string]> = {
  new: ['good', t('Its first entry')],
  replaces: ['gold', t('Replaces its entry')],
  unchanged: ['plain', t('Already uploaded')],
  outdated: ['plain', t('Left out: the team has uploaded a newer one since')],
  repeated: ['plain', t('Left out: the same file twice')],
  ambiguous: ['bad', t('Left out: different files for one team')],
  'too-large': ['bad', t('Left out: too large')],
  withdrawn: ['plain', t('Left out: the team has withdrawn')],
  'no-team': ['bad', t('Left out: no team has that number')],
  misnamed: ['bad', t('Left out: not named IATeamXX.ts')],
};

const isTaken = ({ fate }: CollectedRow): boolean => fate === 'new' || fate === 'replaces';

export function Collect(): ReactNode {
  const { answer, error, isApplied, isPending, preview, apply } = usePreview('POST /contests/:slug/collect');
  const uploads = useOverview().teams.flatMap(({ latest }) => latest ?? []);
  const count = answer?.files.filter(isTaken).length ?? 0;
  const outcome = ({ fate, submission }: CollectedRow): ReactNode => {
    const upload = isApplied && uploads.find(({ id }) => id === submission);
    return upload ? <LatestUpload upload={upload} /> : <Badge tone={FATES[fate][0]}>{FATES[fate][1]}</Badge>;
  };
  return (
    <section className="card">
      <div className="heading">
        <h2>{t('Collect files')}</h2>
        <button
          type="button"
          className="small"
          disabled={isPending}
          onClick={() => preview({ query: { from: 'folder' } })}
        >
          {t('Look in the server’s submissions/')}
        </button>
      </div>
      <FilePicker
        disabled={isPending}
        multiple
        label={t('Choose the teams’ files')}
        hint={t('Files named IATeamXX.ts, or a zip of them. You can collect files after the deadline too.')}
        onPick={(files) => preview({ query: {}, form: formWith('files', files) })}
      />
      <Failure error={error} />
      {answer?.files.length === 0 && <p className="notice">{t('There is no file there.')}</p>}
      {answer !== undefined && answer.files.length > 0 && (
        <div className="preview">
          {count < answer.files.length && (
            <p className="notice">
              {t('{count, plural, one {# file is} other {# files are}} left out, and listed first.', {
                count: answer.files.length - count,
              })}
            </p>
          )}
          <Table
            label={t('Collected files')}
            rows={answer.files.toSorted((a, b) => Number(isTaken(a)) - Number(isTaken(b)))}
            columns={{
              [t('File')]: ({ fileName }) => fileName,
              [t('Team')]: ({ team }) => <bdi>{team?.name}</bdi>,
              [t('State')]: outcome,
            }}
          />
          {!isApplied && (
            <button type="button" className="primary" disabled={count === 0} onClick={apply}>
              {t('Submit {count, plural, one {# file} other {# files}}', { count })}
            </button>
          )}
        </div>
      )}
    </section>
  );
}
