import type { ReactNode } from 'react';
import { formWith } from '../../client/api.ts';
import { t } from '../../language/language.ts';
import { FilePicker } from '../../parts/FilePicker.tsx';
import { Failure } from '../../parts/parts.tsx';
import { CollectedFiles, isLeftOut, isTaken } from './CollectedFiles.tsx';
import { usePreview } from './preview.ts';

export function Collect(): ReactNode {
  const preview = usePreview('POST /contests/:slug/collect');
  const { round, answer, error, isApplied, isPending, start, apply } = preview;
  const files = answer?.files;
  const count = files?.filter(isTaken).length ?? 0;
  return (
    <section className="card">
      <div className="heading">
        <h2>{t('Collect files')}</h2>
        <button
          type="button"
          className="small"
          disabled={isPending}
          onClick={() => start({ choices: { from: 'folder' } })}
        >
          {t('Look in the server’s submissions/')}
        </button>
      </div>
      <FilePicker
        disabled={isPending}
        multiple
        label={t('Choose the teams’ files')}
        hint={t(
          'Files named IATeamXX.ts, or your course platform’s zip. You can collect files after the deadline too.',
        )}
        onPick={(picked) => start({ choices: {}, form: formWith('files', picked) })}
      />
      <Failure error={error ?? null} />
      {files?.length === 0 && <p className="notice">{t('There is no file there.')}</p>}
      {files !== undefined && files.length > 0 && (
        <div className="preview" aria-busy={isPending}>
          {files.some(isLeftOut) && (
            <p className="notice">
              {t('{count, plural, one {# file is} other {# files are}} left out, and listed first.', {
                count: files.filter(isLeftOut).length,
              })}
            </p>
          )}
          <CollectedFiles key={round} files={files} preview={preview} />
          {!isApplied && (
            <button type="button" className="primary" disabled={isPending || count === 0} onClick={apply}>
              {t('Submit {count, plural, one {# file} other {# files}}', { count })}
            </button>
          )}
        </div>
      )}
    </section>
  );
}
