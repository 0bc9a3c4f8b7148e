import { type Diagnostic, linter, lintGutter } from '@codemirror/lint';
import type { Extension } from '@codemirror/state';
import { wrap } from 'comlink';
import { t } from '../language/language.ts';
import type { PythonChecker } from './python-checker.ts';
import type { ErrorKind } from './python-syntax.ts';

const EXPLANATIONS: Record<ErrorKind, string> = {
  colon: t('A colon (:) is missing here. It ends each line that opens a block, such as if, for or def.'),
  comma: t('A comma or an operator is probably missing before this.'),
  'unclosed-bracket': t('This bracket is never closed, or is closed by one of another kind.'),
  'stray-bracket': t('This closes a bracket that was never opened.'),
  'unclosed-string': t('This string has no closing quote.'),
  escape: t('A backslash in a string begins a special character. Double it to mean a backslash.'),
  'missing-indent': t(
    'A line that ends in a colon must be followed by an indented line. Write pass for an empty block.',
  ),
  'extra-indent': t('This line is indented too far. Line it up with the one before.'),
  'uneven-indent': t('This line’s indentation matches none of the blocks above it.'),
  tabs: t('The indentation mixes tabs and spaces here. Use only spaces.'),
  assignment: t('To compare, write ==. A single = gives a variable its value.'),
  comparison: t('Python’s comparisons are ==, !=, <= and >=.'),
  print: t('print needs parentheses, as in print("hello").'),
  'else-if': t('For one more condition, write elif. After else comes only a colon.'),
  'stray-else': t('This must be lined up with its if or its try, and come right after that block.'),
  logic: t('Python writes and, or and not, in place of &&, || and !.'),
  increment: t('Python has no ++ or --. Write += 1 or -= 1.'),
  comment: t('In Python, a comment begins with #.'),
  declaration: t('In Python, a variable needs no word before its name, and a function begins with def.'),
  character: t('Python does not take this character. If it is a pasted quote, dash or space, type it again.'),
  unfinished: t('This line stops too soon: something must follow.'),
  'outside-function': t('This must be inside a function. Check its indentation.'),
  'outside-loop': t('This must be inside a loop. Check its indentation.'),
  other: t('This is not valid Python. “Try” shows what Python says about it.'),
};

/** One serves all of a page's files. */
let checker: { worker: Worker; check: PythonChecker } | undefined;

function startChecker(): NonNullable<typeof checker> {
  const worker = new Worker(new URL('./python-checker.ts', import.meta.url), { type: 'module' });
  const check = wrap<PythonChecker>(worker);
  // A worker whose script does not load never answers.
  const failed = new Promise<never>((_, reject) => worker.addEventListener('error', reject));
  return { worker, check: (text) => Promise.race([check(text), failed]) };
}

async function errorsIn(text: string): Promise<Diagnostic[]> {
  checker ??= startChecker();
  const asked = checker;
  try {
    const error = await asked.check(text);
    if (error === null) return [];
    return [{ from: error.from, to: error.to, severity: 'error', message: EXPLANATIONS[error.kind] }];
  } catch {
    // The download broke, or the text was too much for Ruff. The next edit starts afresh.
    if (checker === asked) checker = undefined;
    asked.worker.terminate();
    const message = t('This file could not be checked for syntax errors. “Try” still finds them.');
    return [{ from: 0, to: 0, severity: 'info', message }];
  }
}

/** Marks a document's first syntax error. */
export function pythonErrors(): Extension {
  return [lintGutter(), linter(({ state }) => errorsIn(state.doc.toString()), { delay: 400 })];
}
