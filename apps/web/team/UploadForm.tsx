import { type FormEvent, type ReactNode, useState } from 'react';
import { LANGUAGES, sourceLanguages } from '#core/languages.ts';
import { useAction } from '../client/api.ts';
import { useContest } from '../contest/contest.ts';
import { locale, t } from '../language/language.ts';
import { Failure } from '../parts/parts.tsx';
import { useSubmitting } from './submitting.ts';

export function UploadForm(): ReactNode {
  const [file, setFile] = useState<File | undefined>();
  const { settings } = useContest();
  const size = settings.uploadMb;
  const names = sourceLanguages(settings).map((id) => LANGUAGES[id].name);
  const languages = new Intl.ListFormat(locale, { type: 'disjunction' }).format(names);
  const { isOpen, submit } = useSubmitting();
  const upload = useAction(async (chosen: File) => {
    if (chosen.size > size * 2 ** 20)
      throw new Error(t('{name} is too large: the limit is {size} MB.', { name: chosen.name, size }));
    // A browser refuses to read a file that was saved again after it was chosen.
    const bytes = await chosen.arrayBuffer().catch(() => {
      throw new Error(t('{name} has changed since you chose it. Choose it again.', { name: chosen.name }));
    });

    return submit({ fileName: chosen.name, bytes: new Uint8Array(bytes) });
  });

  const onSubmit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    // The next file may already have been chosen by the time this one is sent.
    const onSuccess = (): void => setFile((chosen) => (chosen === file ? undefined : chosen));
    if (file !== undefined) upload.mutate(file, { onSuccess });
    // The field is emptied, so that choosing the same file again reads it afresh.
    event.currentTarget.reset();
  };
  return (
    <form onSubmit={onSubmit} className="upload">
      <label className="dropzone">
        <input
          type="file"
          disabled={!isOpen}
          aria-label={t('Strategy file')}
          onChange={(event) => setFile(event.target.files?.[0])}
        />
        <strong>
          {isOpen ? (file?.name ?? t('Choose your file, or drop it here')) : t('Uploads are closed')}
        </strong>
        <span className="hint">
          {t('One {languages} file, or a zip of several, up to {size} MB', { languages, size })}
        </span>
      </label>
      <button type="submit" className="primary" disabled={!isOpen || file === undefined || upload.isPending}>
        {t('Upload')}
      </button>
      <Failure error={upload.error} />
    </form>
  );
}
