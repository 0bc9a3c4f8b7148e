import { useQuery } from '@tanstack/react-query';
import { type StructuredPatchHunk, structuredPatch } from 'diff';
import { Fragment, type ReactNode } from 'react';
import type { ProjectView } from '#api/submissions.ts';
import { request } from '../client/api.ts';
import { t } from '../language/language.ts';
import { Loaded } from '../parts/parts.tsx';

/** Two large files that share nothing would freeze the page. */
const GIVE_UP_MS = 2000;

/** Each of its lines begins with `+`, `-` or a space. */
type Hunk = Pick<StructuredPatchHunk, 'newStart' | 'lines'>;

interface Change {
  readonly path: string;
  /** It is `undefined` if the files differ too much to compare. */
  readonly hunks: Hunk[] | undefined;
}

type Files = ProjectView['files'];

const linesOf = (text = ''): string => (text === '' ? '' : `${text.replace(/\r\n?/g, '\n').trimEnd()}\n`);

/** A file that is not shown still differs where its content does. */
function described({ path, text, unshown }: Files[0]): Files[0] {
  if (unshown === undefined) return { path, text };
  const { size, sha256 } = unshown;
  return {
    path,
    text: t('[not shown: {size, number} bytes, checksum {sum}]', { size, sum: sha256.slice(0, 12) }),
  };
}

function changesBetween(before: Files, after: Files): Change[] {
  const deadline = Date.now() + GIVE_UP_MS;
  // The entries are compared with each other, whatever their names.
  const earlier = new Map(before.map(({ path, text }, index) => [index === 0 ? after[0].path : path, text]));
  const later = new Map(after.map(({ path, text }) => [path, text]));
  return [...new Set([...later.keys(), ...earlier.keys()])].map((path) => {
    const timeout = Math.max(1, deadline - Date.now());
    const [old, fresh] = [earlier.get(path), later.get(path)].map(linesOf);
    return {
      path,
      hunks: old === fresh ? [] : structuredPatch('', '', old, fresh, '', '', { timeout })?.hunks,
    };
  });
}

function whole({ path, text }: Files[0]): Change {
  const lines = linesOf(text).trimEnd().split('\n');
  return { path, hunks: [{ newStart: 1, lines: lines.map((line) => ` ${line}`) }] };
}

/** Shows how two uploads differ, file by file. With no `from`, it shows all the files. */
export function Diff({ from, to }: { from: number | undefined; to: number }): ReactNode {
  const read = async (id: number): Promise<Files> =>
    (await request('GET /submissions/:id/files', { id })).files.map(described);
  const query = useQuery({
    queryKey: ['diff', from, to],
    staleTime: 'static',
    queryFn: async () =>
      from === undefined
        ? (await read(to)).map(whole)
        : changesBetween(...(await Promise.all([read(from), read(to)]))),
  });
  return (
    <Loaded query={query}>
      {(all) => {
        const changes = all.filter(({ hunks }) => hunks?.length !== 0);
        if (changes.length === 0) return <p className="hint">{t('Nothing has changed.')}</p>;
        return changes.map(({ path, hunks }) => (
          <Fragment key={path}>
            {all.length > 1 && (
              <h3>
                <code>{path}</code>
              </h3>
            )}
            {hunks?.map((hunk) => <Lines key={hunk.newStart} {...hunk} />) ?? (
              <p className="notice">{t('These files differ too much to compare.')}</p>
            )}
          </Fragment>
        ));
      }}
    </Loaded>
  );
}

/** The numbers are the newer file's, as the judge's errors cite them. */
function Lines({ newStart, lines }: Hunk): ReactNode {
  let number = newStart;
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
