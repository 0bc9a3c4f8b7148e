import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { type LanguageId, sourceLanguages } from '#core/languages.ts';
import { useContest } from '../contest/contest.ts';
import { starterLabel } from '../contest/source.ts';
import { latestOf, type Version } from '../contest/versions.ts';
import { t } from '../language/language.ts';
import { Confirm } from '../parts/Confirm.tsx';
import { Failure, submitTo } from '../parts/parts.tsx';
import { Options } from '../parts/Select.tsx';
import type { Editing } from './editing.ts';
import { fetchStarter, fetchUpload } from './sources.ts';

/** An upload by its id, or the starter file in a language. */
type FileKey = string;

export function OpenFile({
  versions,
  editing,
  stem,
}: {
  versions: Version[];
  editing: Editing;
  stem: string;
}): ReactNode {
  const { game, settings } = useContest();
  const languages = sourceLanguages(settings);
  // Until a file is chosen, the list follows the team's latest.
  const [chosen, choose] = useState<FileKey | null>(null);
  const shown = chosen ?? String((latestOf(versions) ?? versions[0])?.id ?? languages[0]);
  const [asked, ask] = useState<FileKey | null>(null);
  const load = useMutation({
    mutationFn(choice: FileKey) {
      const upload = versions.find(({ id }) => String(id) === choice);
      if (upload === undefined) return fetchStarter(game, choice as LanguageId, stem, editing.basedOn);
      // A rejected upload says nothing of the entries before it.
      return fetchUpload(upload.id, Math.max(upload.status === 'rejected' ? 0 : upload.id, editing.basedOn));
    },
    onSuccess(draft) {
      editing.replace(draft);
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
          <Options options={versions.map(({ id, version }) => [id, t('Version {version}', { version })])} />
          <Options options={languages.map((id) => [id, starterLabel(id, languages)])} />
        </select>
        <button type="submit" className="small" aria-disabled={load.isPending}>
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
