import { indentWithTab } from '@codemirror/commands';
import { javascript } from '@codemirror/lang-javascript';
import { EditorState } from '@codemirror/state';
import { keymap } from '@codemirror/view';
import { basicSetup, EditorView } from 'codemirror';
import { wrap } from 'comlink';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import type { EditorTypes } from '#core/api.ts';
import { useApi } from '../api.ts';
import { language, t } from '../language/language.ts';
import { Loaded } from '../shell/parts.tsx';
import type { Analyst } from './analyst.ts';
import { assistance } from './assistance.ts';
import { THEME } from './theme.ts';

/** By CodeMirror's own English. */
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

interface Props {
  text: string;
  onChange(text: string): void;
}

export function CodeEditor({ game, ...props }: Props & { game: string }): ReactNode {
  const query = useApi<EditorTypes>(`/games/${game}/types?language=${language}`, { staleTime: 'static' });
  return <Loaded query={query}>{(types) => <Mirror types={types} {...props} />}</Loaded>;
}

function Mirror({ types, text, onChange }: Props & { types: EditorTypes }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const typed = useRef(text);
  const report = useEffectEvent(onChange);

  useEffect(() => {
    if (host.current === null) return undefined;
    // In a shadow root CodeMirror adopts its styles, which the site's security policy allows.
    const root = host.current.shadowRoot ?? host.current.attachShadow({ mode: 'open' });
    const worker = new Worker(new URL('./analyst.ts', import.meta.url), { type: 'module' });
    const analyst = wrap<Analyst>(worker);
    void analyst.open(types);
    const editor = new EditorView({
      root,
      parent: root,
      doc: typed.current,
      extensions: [
        basicSetup,
        keymap.of([indentWithTab]),
        javascript({ typescript: true }),
        assistance(analyst),
        THEME,
        EditorView.lineWrapping,
        EditorState.phrases.of(SEARCH_PANEL),
        EditorView.contentAttributes.of({ 'aria-label': t('Your strategy'), tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (!docChanged) return;
          typed.current = state.doc.toString();
          report(typed.current);
        }),
      ],
    });
    view.current = editor;
    return () => {
      editor.destroy();
      worker.terminate();
    };
  }, [types]);

  // Text from outside is one more edit, so it can be undone.
  const lastGiven = useRef(text);
  useEffect(() => {
    const isNews = text !== lastGiven.current && text !== typed.current;
    lastGiven.current = text;
    if (isNews)
      view.current?.dispatch({ changes: { from: 0, to: view.current.state.doc.length, insert: text } });
  }, [text]);

  return <div className="editor" ref={host} />;
}
