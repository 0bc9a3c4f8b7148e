import type { Extension } from '@codemirror/state';
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react';
import type { EditorTypes } from '#api/games.ts';
import type { LanguageId } from '#core/languages.ts';
import { useApi } from '../client/api.ts';
import { useContest } from '../contest/contest.ts';
import { language, t } from '../language/language.ts';
import { Loaded } from '../parts/parts.tsx';
import { type Content, changeFile, type DraftFile, textOf, writtenIn } from './draft.ts';
import type { Editing, Step } from './editing.ts';
import { isPython } from './file-names.ts';
import { Mirror } from './mirror.ts';
import { pythonSupport } from './python.ts';
import { pythonModules } from './python-modules.ts';
import { typeScriptSupport } from './typescript.ts';

/** Gives the colours, errors and suggestions for the file at a path. */
type Support = (path: string) => Extension;

/** Each frees what it holds when `closed` is aborted. */
const SUPPORT: Record<
  LanguageId,
  (types: EditorTypes, files: () => readonly DraftFile[], closed: AbortSignal) => Support
> = {
  typescript: typeScriptSupport,
  python: (types, files) => (path) => (isPython(path) ? [pythonSupport(types), pythonModules(files)] : []),
};

interface Props {
  editing: Editing;
  file: DraftFile;
}

export function CodeEditor(props: Props): ReactNode {
  const { game } = useContest();
  const query = useApi('GET /games/:id/types', { id: game, query: { language } }, { staleTime: 'static' });
  return <Loaded query={query}>{(types) => <LoadedEditor types={types} {...props} />}</Loaded>;
}

function LoadedEditor({ types, editing, file }: Props & { types: EditorTypes }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const mirror = useRef<Mirror>(null);
  const support = useRef<Support>(null);
  const files = useEffectEvent(() => editing.latest().files);
  const onStep = useEffectEvent((step: Step) => editing.stepOver(step));
  const onType = useEffectEvent((id: number, content: Content) =>
    editing.change((draft) => changeFile(draft, id, { content })),
  );

  useLayoutEffect(() => {
    const made = new Mirror(host.current as HTMLElement, { onType, onStep });
    mirror.current = made;
    return () => made.destroy();
  }, []);

  // It reads the latest text, since a late echo would undo the keys typed since.
  useLayoutEffect(() => mirror.current?.show(files().find(({ id }) => id === file.id) ?? file), [file]);

  const draftLanguage = writtenIn(editing.draft);
  useEffect(() => {
    const closing = new AbortController();
    support.current = SUPPORT[draftLanguage](types, files, closing.signal);
    return () => closing.abort();
  }, [types, draftLanguage]);

  // Each of these changes which errors the file has.
  useEffect(
    () => mirror.current?.assist(support.current?.(file.path) ?? []),
    [types, draftLanguage, file.id, file.path, editing.draft.files.length],
  );

  const text = textOf(file.content);
  return (
    <>
      {text === null && (
        <p className="notice">
          {t('This file is not text. Its {size, number} bytes are sent as they are.', {
            size: file.content.length,
          })}
        </p>
      )}
      {typeof file.content !== 'string' && text?.includes('\uFFFD') && (
        <p className="notice gold">
          {t('This file is not UTF-8. If you change it, the characters shown as � are lost.')}
        </p>
      )}
      <div className="editor" ref={host} hidden={text === null} />
    </>
  );
}
