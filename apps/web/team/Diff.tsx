import { useQuery } from '@tanstack/react-query';
import { structuredPatch } from 'diff';
import type { ReactNode } from 'react';
import { t } from '../language/language.ts';
import { Loaded } from '../shell/parts.tsx';
import { fetchSource } from './source.ts';

/** Two large files that share nothing would freeze the page. */
const GIVE_UP_MS = 2000;

/** Of two uploads, by id. With no `from`, the whole file. */
export function Diff({ from, to }: { from: number | undefined; to: number }): ReactNode {
  const read = async (id: number): Promise<string> =>
    (await fetchSource(`/submissions/${id}/source`)).replace(/\r\n?/g, '\n');
  const query = useQuery({
    queryKey: ['diff', from, to],
    staleTime: 'static',
    async queryFn() {
      if (from === undefined) return read(to);
      const [before, after] = await Promise.all([read(from), read(to)]);
      return (
        structuredPatch('', '', `${before.trimEnd()}\n`, `${after.trimEnd()}\n`, '', '', {
          timeout: GIVE_UP_MS,
        })?.hunks ?? null
      );
    },
  });
  return (
    <Loaded query={query}>
      {(hunks) => {
        if (typeof hunks === 'string') return <pre>{hunks}</pre>;
        if (hunks === null) return <p className="notice">{t('These files differ too much to compare.')}</p>;
        if (hunks.length === 0) return <p className="hint">{t('Nothing has changed.')}</p>;
        return hunks.map(({ newStart, lines }) => (
          <pre key={newStart} className="diff">
            <span className="hint">{t('From line {line}', { line: newStart })}</span>
            {[...lines.entries()].map(([index, line]) => {
              const Line = line[0] === '+' ? 'ins' : line[0] === '-' ? 'del' : 'span';
              return <Line key={index}>{line}</Line>;
            })}
          </pre>
        ));
      }}
    </Loaded>
  );
}
