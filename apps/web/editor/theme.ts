import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { tags } from '@lezer/highlight';
import { EditorView } from 'codemirror';

/** The editor uses the site's own colours, so it follows the light and dark themes. */
export const THEME = [
  EditorView.theme({
    '&': { height: '100%', fontSize: '0.85rem' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.55' },
    '.cm-cursor': { borderLeftColor: 'var(--text)' },
    '.cm-gutters': { background: 'var(--sunken)', color: 'var(--faint)', border: 'none' },
    '.cm-activeLine, .cm-activeLineGutter': { background: 'var(--active-line)' },
    '.cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground': {
      background: 'var(--selection)',
    },
    '.cm-tooltip, .cm-panels': {
      background: 'var(--card)',
      color: 'var(--text)',
      border: '1px solid var(--line)',
    },
    '.cm-textfield, .cm-button': { background: 'var(--sunken)', color: 'var(--text)' },
    '.description': {
      maxWidth: '28rem',
      padding: '0.3rem 0.5rem',
      fontFamily: '"Inter Variable", sans-serif',
    },
    '.description code': {
      display: 'block',
      color: 'var(--accent)',
      fontFamily: 'var(--mono)',
      whiteSpace: 'pre-wrap',
    },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.keyword, color: 'var(--accent)' },
      { tag: tags.comment, color: 'var(--faint)', fontStyle: 'italic' },
      { tag: [tags.string, tags.regexp], color: 'var(--good)' },
      { tag: [tags.number, tags.bool, tags.null], color: 'var(--bad)' },
      { tag: tags.typeName, color: 'var(--gold-text)' },
    ]),
  ),
];
