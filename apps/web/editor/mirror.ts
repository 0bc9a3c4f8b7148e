// CodeMirror, with a state for each file, so that each keeps its own undo history and cursor.
import { acceptCompletion } from '@codemirror/autocomplete';
import { indentWithTab, isolateHistory } from '@codemirror/commands';
import {
  Compartment,
  EditorState,
  type Extension,
  type StateEffect,
  type Text,
  Transaction,
} from '@codemirror/state';
import { keymap } from '@codemirror/view';
import { basicSetup, EditorView } from 'codemirror';
import { t } from '../language/language.ts';
import { type Content, type DraftFile, textOf } from './draft.ts';
import type { Step } from './editing.ts';
import { THEME } from './theme.ts';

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

const support = new Compartment();

interface Listener {
  onType(id: number, content: Content): void;
  /** Its file has nothing more to undo or redo. */
  onStep(step: Step): boolean;
}

interface Held {
  state: EditorState;
  scroll?: StateEffect<unknown>;
  /** What the draft has for this state. */
  content: Content;
  /** The file as it was opened. Undoing every edit gives back those very bytes. */
  readonly first: { doc: Text; content: Content };
}

export class Mirror {
  readonly #view: EditorView;
  readonly #listener: Listener;
  readonly #held = new Map<number, Held>();
  #shown?: Held;

  constructor(host: HTMLElement, listener: Listener) {
    // The shadow root keeps the site's styles for buttons and fields out of the editor's panels.
    const root = host.shadowRoot ?? host.attachShadow({ mode: 'open' });
    const state = EditorState.create({ extensions: EditorView.cspNonce.of(STYLE_NONCE) });
    this.#view = new EditorView({ root, parent: root, state });
    this.#listener = listener;
  }

  show(file: DraftFile): void {
    const view = this.#view;
    const held = this.#held.get(file.id) ?? this.#open(file);
    if (held !== this.#shown) {
      if (this.#shown) Object.assign(this.#shown, { state: view.state, scroll: view.scrollSnapshot() });
      this.#shown = held;
      view.setState(held.state);
      view.dispatch({ effects: [support.reconfigure([]), held.scroll ?? EditorView.scrollIntoView(0)] });
    }
    if (held.content === file.content) return;
    held.content = file.content;
    // Another tab's text is one more edit, so it can be undone.
    const insert = view.state.toText(textOf(file.content) ?? '');
    if (view.state.doc.eq(insert)) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert },
      annotations: [Transaction.remote.of(true), isolateHistory.of('full')],
    });
  }

  /** Gives the file that is shown its colours, errors and suggestions. */
  assist(extension: Extension): void {
    this.#view.dispatch({ effects: support.reconfigure(extension) });
  }

  destroy(): void {
    this.#view.destroy();
  }

  #open({ id, content }: DraftFile): Held {
    const text = textOf(content) ?? '';
    const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
    const { onType, onStep } = this.#listener;
    const state = EditorState.create({
      doc: text,
      extensions: [
        basicSetup,
        keymap.of([
          { key: 'Tab', run: acceptCompletion },
          indentWithTab,
          { key: 'Mod-z', run: () => onStep('undo') },
          { key: 'Mod-y', run: () => onStep('redo') },
          { key: 'Mod-Shift-z', run: () => onStep('redo') },
        ]),
        support.of([]),
        THEME,
        EditorView.cspNonce.of(STYLE_NONCE),
        EditorView.lineWrapping,
        EditorState.phrases.of(SEARCH_PANEL),
        EditorView.contentAttributes.of({ 'aria-label': t('Your strategy'), tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, state: { doc }, transactions }) => {
          if (!docChanged || transactions.some((each) => each.annotation(Transaction.remote))) return;
          held.content = doc.eq(held.first.doc)
            ? held.first.content
            : doc.sliceString(0, doc.length, lineEnd);
          onType(id, held.content);
        }),
      ],
    });
    const held: Held = { state, content, first: { doc: state.doc, content } };
    this.#held.set(id, held);
    return held;
  }
}
