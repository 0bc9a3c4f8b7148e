import type { AnyNode, Identifier, Literal, Program } from 'acorn';
import { full } from 'acorn-walk';
import { distance } from 'fastest-levenshtein';
import { InputError } from '#core/errors.ts';
import type { Refuse } from './inspect.ts';

const NAME = 'decidePlay';
const SIGNATURE = `export function ${NAME}(state: State): string { … }`;
const NEVER_CALLABLE = /^(Class\w+|ObjectExpression|ArrayExpression|Literal|TemplateLiteral)$/;

/** How the module exports `decidePlay`, and the line to add if its author did not export it. */
export function findEntry(
  program: Program,
  fileName: string,
  refuse: Refuse,
): { entry: string; footer: string } {
  const { locals, exported } = topLevel(program);
  const candidates = [
    { value: exported.get(NAME), entry: NAME, footer: '' },
    { value: exported.get('default'), entry: 'default', footer: '' },
    { value: locals.get(NAME), entry: 'joute:entry', footer: `\nexport { ${NAME} as "joute:entry" };` },
  ];

  for (const { value: named, entry, footer } of candidates) {
    const value = named?.type === 'Identifier' ? (locals.get(named.name) ?? named) : named;
    if (value === undefined || NEVER_CALLABLE.test(value.type)) continue;
    if ('async' in value && value.async) {
      throw refuse(
        value.start,
        `${NAME} must not be async: it has to return its move as a string, not a Promise.`,
      );
    }
    return { entry, footer };
  }

  for (const [name, value] of [...exported, ...locals]) {
    if (name !== NAME && distance(name.toLowerCase(), NAME.toLowerCase()) <= 3) {
      throw refuse(
        value.start,
        `there is no function ${NAME}, but there is "${name}". Spell it exactly ${NAME}.`,
      );
    }
  }
  full(program, (node) => {
    const name = 'key' in node ? node.key : 'id' in node ? node.id : undefined;
    if (name?.type === 'Identifier' && name.name === NAME) {
      throw refuse(node.start, `${NAME} must be a function at the top level of the file: ${SIGNATURE}`);
    }
  });
  throw new InputError(`${fileName} has no function ${NAME}. It needs: ${SIGNATURE}`);
}

/** The module's own names and its exported ones, each with its value as far as the text shows it. */
function topLevel(program: Program): Record<'locals' | 'exported', Map<string, AnyNode>> {
  const locals = new Map<string, AnyNode>();
  const exported = new Map<string, AnyNode>();
  const nameOf = (node: Identifier | Literal): string => ('name' in node ? node.name : String(node.value));

  for (const statement of program.body) {
    const declaration = 'declaration' in statement ? statement.declaration : statement;
    for (const [name, value] of declaration ? declared(declaration) : []) {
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
