import { acceptCompletion } from '@codemirror/autocomplete';
import { indentWithTab, isolateHistory } from '@codemirror/commands';
import { Compartment, EditorState, type Extension, Transaction } from '@codemirror/state';
import { keymap } from '@codemirror/view';
import { basicSetup, EditorView } from 'codemirror';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import type { EditorTypes } from '#api/games.ts';
import type { LanguageId } from '#core/languages.ts';
import { useApi } from '../client/api.ts';
import { language, t } from '../language/language.ts';
import { Loaded } from '../parts/parts.tsx';
import type { Replacement } from './draft.ts';
import { pythonSupport } from './python.ts';
import { THEME } from './theme.ts';
import { typeScriptSupport } from './typescript.ts';

/** Translations of CodeMirror's panels, keyed by its own English. */
const SEARCH_PANEL = {
  Find: t('Find'),
  Replace: t('Replace with'),
  next: t('Next'),
  previous: t('Back'),
  all: t('All'),
  'match case': t('Match case'),
  'by word': t('Whole words'),
  replace: t('Replace it'),
  'replace all': t('Replace all'),
};

/** Before Safari 16.4 CodeMirror needs a style element, which the security policy refuses without this. */
const { nonce: STYLE_NONCE = '' } = document.getElementById('style-nonce') as HTMLElement;

/** Each gives a language's colours, errors and suggestions. It frees what it holds when `closed` is aborted. */
const SUPPORT: Record<LanguageId, (types: EditorTypes, closed: AbortSignal) => Extension> = {
  typescript: typeScriptSupport,
  python: pythonSupport,
};
const support = new Compartment();

interface Props {
  writtenIn: LanguageId;
  replacement: Replacement;
  onType(text: string): void;
}

export function CodeEditor({ game, ...props }: Props & { game: string }): ReactNode {
  const query = useApi('GET /games/:id/types', { id: game, query: { language } }, { staleTime: 'static' });
  return <Loaded query={query}>{(types) => <Mirror types={types} {...props} />}</Loaded>;
}

function Mirror({ types, writtenIn, replacement, onType }: Props & { types: EditorTypes }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const report = useEffectEvent(onType);
  const firstText = useEffectEvent(() => replacement.text);

  useEffect(() => {
    if (host.current === null) return undefined;
    // The shadow root keeps the site's styles for buttons and fields out of the editor's panels.
    const root = host.current.shadowRoot ?? host.current.attachShadow({ mode: 'open' });
    const editor = new EditorView({
      root,
      parent: root,
      doc: firstText(),
      extensions: [
        basicSetup,
        keymap.of([{ key: 'Tab', run: acceptCompletion }, indentWithTab]),
        support.of([]),
        THEME,
        EditorView.cspNonce.of(STYLE_NONCE),
        EditorView.lineWrapping,
        EditorState.phrases.of(SEARCH_PANEL),
        EditorView.contentAttributes.of({ 'aria-label': t('Your strategy'), tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          const isTyped = !transactions.some((each) => each.annotation(Transaction.remote));
          if (docChanged && isTyped) report(state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  useEffect(() => {
    const closing = new AbortController();
    view.current?.dispatch({ effects: support.reconfigure(SUPPORT[writtenIn](types, closing.signal)) });
    return () => closing.abort();
  }, [types, writtenIn]);

  // Text from outside is one more edit, so it can be undone.
  useEffect(() => {
    const { text } = replacement;
    const editor = view.current;
    if (editor === null || editor.state.doc.eq(editor.state.toText(text))) return;
    editor.dispatch({
      changes: { from: 0, to: editor.state.doc.length, insert: text },
      annotations: [Transaction.remote.of(true), isolateHistory.of('full')],
    });
  }, [replacement]);

  return <div className="editor" ref={host} />;
}
