import { autocompletion, type CompletionContext, type CompletionResult } from '@codemirror/autocomplete';
import { javascript } from '@codemirror/lang-javascript';
import { linter, lintGutter } from '@codemirror/lint';
import type { EditorState, Extension } from '@codemirror/state';
import { hoverTooltip } from '@codemirror/view';
import { type Remote, wrap } from 'comlink';
import type { EditorTypes } from '#api/games.ts';
import type { Analyst, Description, Shown } from './analyst.ts';
import { type Content, type DraftFile, textOf } from './draft.ts';
import { isScript } from './file-names.ts';

/** TypeScript's kinds, where CodeMirror's icon has another name. */
const ICONS: Record<string, string> = {
  const: 'constant',
  let: 'variable',
  var: 'variable',
  parameter: 'variable',
  alias: 'type',
};

export function typeScriptSupport(
  types: EditorTypes,
  files: () => readonly DraftFile[],
  closed: AbortSignal,
): (path: string) => Extension {
  const worker = new Worker(new URL('./analyst.ts', import.meta.url), { type: 'module' });
  closed.addEventListener('abort', () => worker.terminate());
  const analyst = wrap<Analyst>(worker);
  void analyst.open(types);

  // An entry with no known extension is read as TypeScript.
  const nameOf = (path: string): string | null =>
    isScript(path) || /\.json$/i.test(path) ? `/${path}` : path === files()[0].path ? `/${path}.ts` : null;
  let told = new Map<string | null, Content>();
  /** The worker is sent only the files that have changed. */
  function tell(): void {
    const present = new Map(files().map(({ path, content }) => [nameOf(path), content]));
    const changes = new Map<string, string | null>();
    for (const name of new Set([...told.keys(), ...present.keys()])) {
      const content = present.get(name);
      if (name !== null && content !== told.get(name))
        changes.set(name, content === undefined ? null : textOf(content));
    }
    told = present;
    if (changes.size > 0) void analyst.change(changes);
  }

  return (path) => {
    const name = nameOf(path);
    if (name === null) return [];
    const shownIn = ({ doc }: EditorState): Shown => {
      tell();
      return { name, text: doc.toString() };
    };
    return [javascript({ typescript: true }), assistance(analyst, shownIn)];
  };
}

/** Errors, completion and explanations, all from the real types. */
function assistance(analyst: Remote<Analyst>, shownIn: (state: EditorState) => Shown): Extension {
  async function complete(context: CompletionContext): Promise<CompletionResult | null> {
    if (!context.explicit && context.matchBefore(/[\w$.]/) === null) return null;
    const [shown, at] = [shownIn(context.state), context.pos];
    const options = (await analyst.completions(shown, at)).map(({ label, kind }) => ({
      label,
      type: ICONS[kind] ?? kind,
      async info() {
        const description = await analyst.describeCompletion(shown, at, label);
        return description && show(description);
      },
    }));
    return { from: context.matchBefore(/[\w$]*/)?.from ?? at, options, validFor: /^[\w$]*$/ };
  }

  return [
    autocompletion({ override: [complete] }),
    lintGutter(),
    linter(
      async ({ state }) =>
        // A type error never refuses a file.
        (await analyst.errors(shownIn(state))).map(({ isSyntax, ...remark }) => ({
          ...remark,
          severity: isSyntax ? 'error' : 'warning',
        })),
      { delay: 400 },
    ),
    hoverTooltip(async ({ state }, at) => {
      const found = await analyst.describe(shownIn(state), at);
      return found && { pos: found.from, end: found.to, create: () => ({ dom: show(found) }) };
    }),
  ];
}

function show({ signature, documentation }: Description): HTMLElement {
  const box = Object.assign(document.createElement('div'), { className: 'description' });
  box.append(Object.assign(document.createElement('code'), { textContent: signature }), documentation);
  return box;
}
