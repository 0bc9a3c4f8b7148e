import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { t } from '../language/language.ts';
import { Loaded } from '../parts/parts.tsx';
import { useWindowEvent } from '../parts/window-event.ts';
import { draftKeys } from './draft-storage.ts';

/** Offers all that signing out will erase, as one file. */
export function DraftsDownload(): ReactNode {
  const query = useQuery({
    queryKey: ['drafts'],
    queryFn: async () => (await import('./all-drafts.ts')).packAll(await draftKeys()),
    gcTime: 0,
  });
  useWindowEvent('storage', () => query.refetch());
  return (
    <Loaded query={query}>
      {({ file, count, teams }) =>
        count > 0 && (
          <div className="notice gold">
            <p>
              {t(
                'Your drafts in the editor will be erased from this browser. What you have submitted stays.',
              )}{' '}
              {teams > 1 &&
                t('The drafts of {teams} teams are here, and all of them will be erased.', { teams })}
            </p>
            <FileLink file={file}>
              {t('{count, plural, one {Download the draft} other {Download the # drafts}}', { count })}
            </FileLink>
          </div>
        )
      }
    </Loaded>
  );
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
