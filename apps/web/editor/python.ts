import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { python, pythonLanguage } from '@codemirror/lang-python';
import { indentUnit } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import type { EditorTypes } from '#api/games.ts';
import { pythonErrors } from './python-errors.ts';

const MEMBER = /(@property\s+)?def (\w+)\(self(?:, (.*), \/)?\) -> (.+?):(?:\s+"""(.*)""")?/g;

/** Colours, syntax errors, and suggestions from the game's stub after `state.` and `board.`. */
export function pythonSupport({ python: stub }: EditorTypes): Extension {
  function complete(context: CompletionContext): CompletionResult | null {
    const [, owner, typed] = /(state|board)\.(\w*)$/i.exec(context.matchBefore(/\w+\.\w*/)?.text ?? '') ?? [];
    if (owner === undefined) return null;
    const body = stub
      .split('\nclass ')
      .find((part) => part.toLowerCase().startsWith(`${owner.toLowerCase()}:`));
    const options = Array.from(
      body?.matchAll(MEMBER) ?? [],
      ([, isProperty, label, parameters = '', result, info]): Completion =>
        isProperty
          ? { label, type: 'property', detail: result, info }
          : { label, type: 'method', detail: `(${parameters}) -> ${result}`, info },
    );
    return { from: context.pos - typed.length, options, validFor: /^\w*$/ };
  }
  return [
    python(),
    pythonLanguage.data.of({ autocomplete: complete }),
    indentUnit.of('    '),
    pythonErrors(),
  ];
}
