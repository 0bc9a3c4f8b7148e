import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { archivedFile } from '#api/archive-site.ts';
import { t } from '../language/language.ts';

/** Reads one of the archive's files, by running it. */
export function useFile<Value>(path: string): UseQueryResult<Value> {
  const load = (): Promise<Value> =>
    new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement('script'), { src: path });
      script.onload = () => resolve(archivedFile(path) as Value);
      script.onerror = () =>
        reject(new Error(t('The archive lacks {path}. Unzip it again, whole.', { path })));
      document.head.append(script);
    });
  return useQuery({ queryKey: [path], queryFn: load, staleTime: 'static', retry: false });
}
