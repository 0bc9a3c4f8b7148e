import type { AnyNode, Program } from 'acorn';
import { full } from 'acorn-walk';
import { distance } from 'fastest-levenshtein';
import { InputError } from '#core/errors.ts';
import type { Refuse } from '../../project/source.ts';
import type { Inspected } from './module.ts';
import { refusalIn } from './places.ts';
import { exportingIn, isNaming } from './survey.ts';
import { topLevel } from './top-level.ts';

const NAME = 'decidePlay';
const SIGNATURE = `export function ${NAME}(state: State): string { … }`;
const NEVER_CALLABLE = /^(Class\w+|(Object|Array|New|Unary|Binary)Expression|Literal|TemplateLiteral)$/;
const EXPORTED_METHOD = `module.exports?.${NAME}?.bind?.(module.exports)`;
const WHOLE_EXPORTS = ['module.exports', 'module.exports?.default'];

const DEFAULT_PLAYS =
  'This file has both a default export and a function decidePlay. If the default export is a function, the judge calls it and never decidePlay. To play with decidePlay, write "export" before it.';
const NAMED_PLAYS =
  'This file exports both decidePlay and a default. The judge calls decidePlay, and never the default export.';

/** How to reach a strategy's `decidePlay`. */
export interface Entry {
  /** The exports to try, in order. Only running the file shows which is the first function. */
  readonly entries: string[];
  /** Code that makes the exports which the file lacks. It reads `module`, and `decidePlay` if `readsLocal`. */
  readonly footer: string;
  readonly readsLocal: boolean;
  readonly warnings: string[];
}

export function findEntry(file: Inspected): Entry {
  const refuse: Refuse = (offset, problem) => refusalIn(file, offset, problem);
  const { locals, exported } = topLevel(file.program);
  const [named, byDefault, local] = [exported.get(NAME), exported.get('default'), locals.get(NAME)].map(
    (node) => callable(node, locals),
  );
  const first = named ?? byDefault ?? local;
  if (first !== undefined && 'async' in first && first.async) {
    throw refuse(
      first.start,
      'decidePlay must not be async: it has to return its move as a string, not a Promise.',
    );
  }

  const exporting = exportingIn(file);
  const isCommonJs =
    file.given.includes('module') && (exporting.length > 0 || (file.isScript && file.exportsByThis));
  if (first === undefined && !isCommonJs) throw explainAbsence(file.program, file.source.fileName, refuse);

  const readsLocal = local !== undefined && named === undefined;
  const [whole, own] = [isCommonJs ? WHOLE_EXPORTS : [], readsLocal ? [NAME] : []];
  // What a file exports only if there is a `module` may be meant for its tests.
  const others = exporting.some(({ isTest }) => isTest) ? [...own, ...whole] : [...whole, ...own];
  const values = [...(isCommonJs ? [EXPORTED_METHOD] : []), ...others];
  const hasBoth = byDefault !== undefined && (named ?? local ?? byDefault) !== byDefault;
  return {
    entries: [
      ...(named ? [NAME] : []),
      ...(byDefault ? ['default'] : []),
      ...values.map((_, at) => `$joute_${at}`),
    ],
    footer: values.map((value, at) => `\nexport const $joute_${at} = ${value};`).join(''),
    readsLocal,
    warnings: hasBoth ? [named ? NAMED_PLAYS : DEFAULT_PLAYS] : [],
  };
}

export function definesDecidePlay(program: Program): boolean {
  const { locals, exported } = topLevel(program);
  return [exported.get(NAME), exported.get('default'), locals.get(NAME)].some((node) =>
    callable(node, locals),
  );
}

function explainAbsence(program: Program, fileName: string, refuse: Refuse): InputError {
  const { locals, exported } = topLevel(program);
  for (const [name, value] of [...exported, ...locals]) {
    if (name !== NAME && distance(name.toLowerCase(), NAME.toLowerCase()) <= 3)
      return refuse(
        value.start,
        `there is no function decidePlay, but there is "${name}". Spell it exactly decidePlay.`,
      );
  }
  let misplaced: AnyNode | undefined;
  full(program, (node) => {
    const name = 'key' in node ? node.key : 'id' in node ? node.id : undefined;
    if (name?.type === 'Identifier' && name.name === NAME) misplaced ??= node;
  });
  return misplaced === undefined
    ? new InputError(`${fileName} has no function decidePlay. It needs: ${SIGNATURE}`)
    : refuse(misplaced.start, `decidePlay must be a function at the top level of the file: ${SIGNATURE}`);
}

/** Follows aliases such as `const a = b` to the final value. It gives nothing for one that cannot be a function. */
function callable(start: AnyNode | undefined, locals: ReadonlyMap<string, AnyNode>): AnyNode | undefined {
  const seen = new Set<AnyNode>();
  let node = start;
  while (node?.type === 'Identifier' && !seen.has(node)) {
    seen.add(node);
    node = locals.get(node.name) ?? node;
  }
  if (node?.type === 'CallExpression' && isNaming(node)) [node] = node.arguments;
  return node === undefined || NEVER_CALLABLE.test(node.type) ? undefined : node;
}
