import { autocompletion, type CompletionContext, type CompletionResult } from '@codemirror/autocomplete';
import { javascript } from '@codemirror/lang-javascript';
import { linter, lintGutter } from '@codemirror/lint';
import type { Extension } from '@codemirror/state';
import { hoverTooltip } from '@codemirror/view';
import { type Remote, wrap } from 'comlink';
import type { EditorTypes } from '#api/games.ts';
import type { Analyst, Description } from './analyst.ts';

/** TypeScript's kinds, where CodeMirror's icon has another name. */
const ICONS: Record<string, string> = {
  const: 'constant',
  let: 'variable',
  var: 'variable',
  parameter: 'variable',
  alias: 'type',
};

export function typeScriptSupport(types: EditorTypes, closed: AbortSignal): Extension {
  const worker = new Worker(new URL('./analyst.ts', import.meta.url), { type: 'module' });
  closed.addEventListener('abort', () => worker.terminate());
  const analyst = wrap<Analyst>(worker);
  void analyst.open(types);
  return [javascript({ typescript: true }), assistance(analyst)];
}

/** Errors, completion and explanations, all from the real types. */
function assistance(analyst: Remote<Analyst>): Extension {
  async function complete(context: CompletionContext): Promise<CompletionResult | null> {
    if (!context.explicit && context.matchBefore(/[\w$.]/) === null) return null;
    const [text, at] = [context.state.doc.toString(), context.pos];
    const options = (await analyst.completions(text, at)).map(({ label, kind }) => ({
      label,
      type: ICONS[kind] ?? kind,
      async info() {
        const description = await analyst.describeCompletion(text, at, label);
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
        (await analyst.errors(state.doc.toString())).map(({ isSyntax, ...remark }) => ({
          ...remark,
          severity: isSyntax ? 'error' : 'warning',
        })),
      { delay: 400 },
    ),
    hoverTooltip(async ({ state }, at) => {
      const found = await analyst.describe(state.doc.toString(), at);
      return found && { pos: found.from, end: found.to, create: () => ({ dom: show(found) }) };
    }),
  ];
}

function show({ signature, documentation }: Description): HTMLElement {
  const box = Object.assign(document.createElement('div'), { className: 'description' });
  box.append(Object.assign(document.createElement('code'), { textContent: signature }), documentation);
  return box;
}
