import { type FormEvent, type ReactNode, useState } from 'react';
import { LIMITS } from '#core/limits.ts';
import { request, useAction } from '../api.ts';
import { useContest } from '../shell/ContestLayout.tsx';
import { Failure } from '../shell/parts.tsx';

const LIMIT = `${LIMITS.fileBytes / 2 ** 20} MB`;

export function UploadForm(): ReactNode {
  const { slug } = useContest();
  const [file, setFile] = useState<File | undefined>();
  const upload = useAction(async (chosen: File) => {
    if (chosen.size > LIMITS.fileBytes)
      throw new Error(`${chosen.name} is too large: the limit is ${LIMIT}.`);
    // A browser refuses to read a file that was saved again after it was chosen.
    const bytes = await chosen.arrayBuffer().catch(() => {
      throw new Error(`${chosen.name} has changed since you chose it. Choose it again.`);
    });
    const form = new FormData();
    form.set('file', new File([bytes], chosen.name));
    return request('POST', `/contests/${slug}/submissions`, form);
  });

  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    if (file !== undefined) upload.mutate(file);
    // Emptied, so that choosing the same file again reads it afresh.
    event.currentTarget.reset();
  };
  return (
    <form onSubmit={submit} onReset={() => setFile(undefined)} className="upload">
      <label className="dropzone">
        <input
          type="file"
          aria-label="Strategy file"
          onChange={(event) => setFile(event.target.files?.[0])}
        />
        <strong>{file?.name ?? 'Choose your file, or drop it here'}</strong>
        <span>One TypeScript file, up to {LIMIT}</span>
      </label>
      <button type="submit" className="primary" disabled={file === undefined || upload.isPending}>
        Upload
      </button>
      <Failure error={upload.error} />
    </form>
  );
}
