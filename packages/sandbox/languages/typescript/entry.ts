import type { AnyNode, Identifier, Literal, Program } from 'acorn';
import { full } from 'acorn-walk';
import { distance } from 'fastest-levenshtein';
import { InputError } from '#core/errors.ts';
import type { Refuse } from '../../project/source.ts';
import { COMMONJS_HEADER, commonJsSigns } from './commonjs.ts';

const NAME = 'decidePlay';
const SIGNATURE = `export function ${NAME}(state: State): string { … }`;
const NEVER_CALLABLE = /^(Class\w+|(Object|Array|New|Unary|Binary)Expression|Literal|TemplateLiteral)$/;
const COMMONJS_VALUE = `[module.exports?.${NAME}, module.exports, module.exports?.default].find((each) => typeof each === "function")`;

const DEFAULT_PLAYS =
  'This file has both a default export and a function decidePlay. If the default export is a function, the judge calls it and never decidePlay. To play with decidePlay, write "export" before it.';
const NAMED_PLAYS =
  'This file exports both decidePlay and a default. The judge calls decidePlay, and never the default export.';

/** How to reach a strategy's `decidePlay`. */
export interface Entry {
  /** The exports to try, in order. Only running the file shows which is the first function. */
  readonly entries: string[];
  /** Code to put before and after the file's own. The header ends in a newline, so that columns do not shift. */
  readonly header: string;
  readonly footer: string;
  readonly warnings: string[];
}

export function findEntry(program: Program, fileName: string, refuse: Refuse): Entry {
  const { locals, exported } = topLevel(program);
  const [named, byDefault, local] = [exported.get(NAME), exported.get('default'), locals.get(NAME)]
    .map((node) => followNames(node, locals))
    .map((value) => (value === undefined || NEVER_CALLABLE.test(value.type) ? undefined : value));
  const first = named ?? byDefault ?? local;
  if (first !== undefined && 'async' in first && first.async) {
    throw refuse(
      first.start,
      'decidePlay must not be async: it has to return its move as a string, not a Promise.',
    );
  }

  const { assignsExports, testsForModule } = commonJsSigns(program, locals);
  // Code guarded by `typeof module` may be meant only for Node, such as a team's own tests, and must not run.
  const isCommonJs = assignsExports && (first === undefined || !testsForModule);
  if (first === undefined && !isCommonJs) throw explainAbsence(program, fileName, refuse);

  const entries = [...(named ? [NAME] : []), ...(byDefault ? ['default'] : [])];
  let footer = '';
  for (const [name, value] of [
    ['$joute_commonjs', isCommonJs && COMMONJS_VALUE],
    ['$joute_local', local && !named && NAME],
  ] as const) {
    if (!value) continue;
    entries.push(name);
    footer += `\nexport const ${name} = ${value};`;
  }
  const hasBoth = byDefault !== undefined && (named ?? local ?? byDefault) !== byDefault;
  return {
    entries,
    header: isCommonJs ? COMMONJS_HEADER : '',
    footer,
    warnings: hasBoth ? [named ? NAMED_PLAYS : DEFAULT_PLAYS] : [],
  };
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

/** Follows aliases such as `const a = b` to the final value, as far as can be seen without running the file. */
function followNames(start: AnyNode | undefined, locals: ReadonlyMap<string, AnyNode>): AnyNode | undefined {
  const seen = new Set<AnyNode>();
  let node = start;
  while (node?.type === 'Identifier' && !seen.has(node)) {
    seen.add(node);
    node = locals.get(node.name) ?? node;
  }
  return node;
}

/** Lists the module's top-level names and its exports, each with the syntax node of its value. */
function topLevel(program: Program): Record<'locals' | 'exported', Map<string, AnyNode>> {
  const locals = new Map<string, AnyNode>();
  const exported = new Map<string, AnyNode>();
  const nameOf = (node: Identifier | Literal): string => ('name' in node ? node.name : String(node.value));

  for (const statement of program.body) {
    const declaration = 'declaration' in statement ? statement.declaration : statement;
    // `export default team` refers to a name, and declares none.
    for (const [name, value] of declaration && declaration.type !== 'Identifier'
      ? declared(declaration)
      : []) {
      locals.set(name, value);
      if (statement.type === 'ExportNamedDeclaration') exported.set(name, value);
    }
    if (statement.type === 'ExportDefaultDeclaration') exported.set('default', statement.declaration);
    if (statement.type === 'ExportNamedDeclaration') {
      for (const specifier of statement.specifiers) exported.set(nameOf(specifier.exported), specifier.local);
    }
  }
  return { locals, exported };
}

function declared(node: AnyNode): [string, AnyNode][] {
  switch (node.type) {
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
      return node.id ? [[node.id.name, node]] : [];
    case 'VariableDeclaration':
      return node.declarations.flatMap(({ id, init }) =>
        id.type === 'Identifier' ? [[id.name, init ?? id]] : declared(id),
      );
    case 'ObjectPattern':
      return node.properties.flatMap((property) =>
        property.type === 'Property' ? declared(property.value) : [],
      );
    case 'Identifier':
      return [[node.name, node]];
    default:
      return [];
  }
}
