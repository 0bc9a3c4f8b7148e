import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { isZipName, sourceLanguages } from '#core/languages.ts';
import { useContest } from '../contest/contest.ts';
import { fetchSource, starterLabel } from '../contest/source.ts';
import { latestOf, type Version } from '../contest/versions.ts';
import { t } from '../language/language.ts';
import { Confirm } from '../parts/Confirm.tsx';
import { Failure, submitTo } from '../parts/parts.tsx';
import { Options } from '../parts/Select.tsx';
import type { Draft } from './draft.ts';

/** An upload by its id, or the starter file in a language. */
type FileKey = string;

export function OpenFile({ versions, draft }: { versions: Version[]; draft: Draft }): ReactNode {
  const { game, settings } = useContest();
  const languages = sourceLanguages(settings);
  const editable = versions.filter(({ fileName }) => !isZipName(fileName));
  // Until a file is chosen, the list follows the team's latest.
  const [chosen, choose] = useState<FileKey | null>(null);
  const shown = chosen ?? String(latestOf(editable)?.id ?? languages[0]);
  const [asked, ask] = useState<FileKey | null>(null);
  const load = useMutation({
    mutationFn(choice: FileKey) {
      const writtenIn = languages.find((id) => id === choice);
      return fetchSource(writtenIn === undefined ? Number(choice) : { game, writtenIn });
    },
    onSuccess(code, choice) {
      draft.replace({ ...code, basedOn: Math.max(Number(choice) || 0, draft.basedOn) });
      choose(null);
    },
  });
  const version = versions.find(({ id }) => String(id) === asked)?.version;
  return (
    <>
      <form className="row" onSubmit={submitTo(() => ask(shown))}>
        <select
          className="small"
          aria-label={t('File to open')}
          value={shown}
          onChange={(event) => choose(event.target.value)}
        >
          <Options options={editable.map(({ id, version }) => [id, t('Version {version}', { version })])} />
          <Options options={languages.map((id) => [id, starterLabel(id, languages)])} />
        </select>
        <button type="submit" className="small">
          {t('Replace the draft')}
        </button>
      </form>
      <Failure error={load.error} />
      {asked !== null && (
        <Confirm
          title={
            version === undefined ? t('Open the starter file') : t('Open version {version}', { version })
          }
          verb={t('Replace it')}
          onConfirm={() => load.mutate(asked)}
          onClose={() => ask(null)}
        >
          <p>{t('It replaces your draft, which is put aside below the editor.')}</p>
        </Confirm>
      )}
    </>
  );
}
