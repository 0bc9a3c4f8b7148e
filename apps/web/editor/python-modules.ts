import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { pythonLanguage } from '@codemirror/lang-python';
import type { Extension } from '@codemirror/state';
import { type DraftFile, textOf } from './draft.ts';
import { isPython } from './file-names.ts';

const TOP_LEVEL = /^(?:(def|class)[ \t]+(\w+)|(\w+)[ \t]*(?::[^=\n]*)?=(?!=))/gm;

/** Suggests the project's modules after `import` and `from`, and what a module defines after its name. */
export function pythonModules(files: () => readonly DraftFile[]): Extension {
  function complete({ state, pos }: CompletionContext): CompletionResult | null {
    const line = state.sliceDoc(Math.max(state.doc.lineAt(pos).from, pos - 200), pos);
    const importing = /^\s*(?:import|from) +([\w.]*)$/.exec(line);
    const [, owner, typed] =
      /^\s*from +([\w.]+) +import +(?:.*[, (])?(\w*)$/.exec(line) ?? /([\w.]+)\.(\w*)$/.exec(line) ?? [];
    if (importing === null && owner === undefined) return null;

    // Python looks for modules beside the entry.
    const top = files()[0].path.replace(/[^/]*$/, '');
    const modules = new Map(
      files()
        .filter(({ path }) => isPython(path) && path.startsWith(top))
        .map(({ path, content }) => [
          path
            .slice(top.length)
            .replace(/(\/__init__)?\.py$/i, '')
            .replaceAll('/', '.'),
          content,
        ]),
    );
    if (importing !== null) {
      const options = Array.from(modules.keys(), (label) => ({ label, type: 'namespace' }));
      return { from: pos - importing[1].length, options, validFor: /^[\w.]*$/ };
    }
    const name = owner.replace(/^\.+/, '');
    const content = modules.get(name) ?? [...modules].find(([each]) => each.endsWith(`.${name}`))?.[1] ?? '';
    const options = Array.from(
      (textOf(content) ?? '').matchAll(TOP_LEVEL),
      ([, keyword, defined, assigned]): Completion => ({
        label: defined ?? assigned,
        type: keyword === 'def' ? 'function' : (keyword ?? 'variable'),
      }),
    );
    return { from: pos - typed.length, options, validFor: /^\w*$/ };
  }
  return pythonLanguage.data.of({ autocomplete: complete });
}
