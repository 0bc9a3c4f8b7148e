import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { t } from '../language/language.ts';
import { Loaded } from '../parts/parts.tsx';
import { useWindowEvent } from '../parts/window-event.ts';
import { type DraftFile, listDrafts } from './stored-drafts.ts';

/** Offers all that signing out will erase, as one file. */
export function DraftsDownload(): ReactNode {
  const [drafts, setDrafts] = useState(listDrafts);
  useWindowEvent('storage', () => setDrafts(listDrafts()));
  const file = useQuery({
    queryKey: ['drafts', drafts],
    queryFn: () => pack(drafts),
    enabled: drafts.length > 0,
    staleTime: 'static',
    gcTime: 0,
  });
  if (drafts.length === 0) return null;
  const teams = new Set(drafts.map(({ path }) => path.split('/')[0])).size;
  return (
    <div className="notice gold">
      <p>
        {t('Your drafts in the editor will be erased from this browser. What you have submitted stays.')}{' '}
        {teams > 1 && t('The drafts of {teams} teams are here, and all of them will be erased.', { teams })}
      </p>
      <Loaded query={file}>
        {(packed) => (
          <FileLink file={packed}>
            {t('{count, plural, one {Download the draft} other {Download the # drafts}}', {
              count: drafts.length,
            })}
          </FileLink>
        )}
      </Loaded>
    </div>
  );
}

async function pack(drafts: readonly DraftFile[]): Promise<File> {
  const options = { type: 'application/octet-stream' };
  if (drafts.length === 1) return new File([drafts[0].text], drafts[0].path.split('/')[1], options);
  const { BlobWriter, TextReader, ZipWriter } = await import('@zip.js/zip.js/lib/zip-core-native.js');
  // Drafts are small, and the oldest browsers have no compressor of their own.
  const zip = new ZipWriter(new BlobWriter(), { level: 0, useWebWorkers: false });
  for (const { path, text } of drafts) await zip.add(path, new TextReader(text));
  return new File([await zip.close()], 'drafts.zip', options);
}

function FileLink({ file, children }: { file: File; children: ReactNode }): ReactNode {
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    const made = URL.createObjectURL(file);
    setAddress(made);
    return () => URL.revokeObjectURL(made);
  }, [file]);
  return (
    <a href={address} download={file.name}>
      {children}
    </a>
  );
}
