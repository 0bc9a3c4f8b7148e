import { useQuery } from '@tanstack/react-query';
import { structuredPatch } from 'diff';
import type { ReactNode } from 'react';
import { t } from '../language/language.ts';
import { Loaded } from '../shell/parts.tsx';
import { fetchSource } from './source.ts';

/** Two large files that share nothing would freeze the page. */
const GIVE_UP_MS = 2000;

/** Shows how two uploads differ. With no `from`, it shows the whole file. */
export function Diff({ from, to }: { from: number | undefined; to: number }): ReactNode {
  const read = async (id: number): Promise<string> => (await fetchSource(id)).replace(/\r\n?/g, '\n');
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
        if (typeof hunks === 'string')
          return (
            <Lines
              first={1}
              lines={hunks
                .trimEnd()
                .split('\n')
                .map((line) => ` ${line}`)}
            />
          );
        if (hunks === null) return <p className="notice">{t('These files differ too much to compare.')}</p>;
        if (hunks.length === 0) return <p className="hint">{t('Nothing has changed.')}</p>;
        return hunks.map(({ newStart, lines }) => <Lines key={newStart} first={newStart} lines={lines} />);
      }}
    </Loaded>
  );
}

/** Each line begins with `+`, `-` or a space. The numbers are the newer file's, as the judge's errors cite them. */
function Lines({ first, lines }: { first: number; lines: string[] }): ReactNode {
  let number = first;
  return (
    <pre className="diff">
      {[...lines.entries()].map(([index, line]) => {
        const Line = line[0] === '+' ? 'ins' : line[0] === '-' ? 'del' : 'span';
        return (
          <Line key={index} data-line={Line === 'del' ? '' : number++} data-sign={line[0]}>
            {`${line.slice(1)}\n`}
          </Line>
        );
      })}
    </pre>
  );
}
