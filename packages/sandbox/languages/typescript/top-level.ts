import type { AnyNode, Identifier, Literal, Program } from 'acorn';

/** A module's top-level names and its exports, each with the syntax node of its value. */
export type TopLevel = Record<'locals' | 'exported', ReadonlyMap<string, AnyNode>>;

export const nameOf = (node: Identifier | Literal): string =>
  'name' in node ? node.name : String(node.value);

const known = new WeakMap<Program, TopLevel>();

export function topLevel(program: Program): TopLevel {
  const names = known.get(program) ?? listNames(program);
  known.set(program, names);
  return names;
}

function listNames(program: Program): TopLevel {
  const locals = new Map<string, AnyNode>();
  const exported = new Map<string, AnyNode>();
  for (const statement of program.body) {
    const declaration = 'declaration' in statement ? statement.declaration : statement;
    // `export default team` refers to a name, and declares none.
    for (const [name, value] of declaration?.type.endsWith('Declaration') ? declared(declaration) : []) {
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

function declared(node: AnyNode | null): [string, AnyNode][] {
  switch (node?.type) {
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
      return node.id ? [[node.id.name, node]] : [];
    case 'VariableDeclaration':
      return node.declarations.flatMap(({ id, init }) =>
        id.type === 'Identifier' ? [[id.name, init ?? id]] : declared(id),
      );
    case 'ObjectPattern':
      return node.properties.flatMap(declared);
    case 'ArrayPattern':
      return node.elements.flatMap(declared);
    case 'Property':
      return declared(node.value);
    case 'AssignmentPattern':
      return declared(node.left);
    case 'RestElement':
      return declared(node.argument);
    case 'Identifier':
      return [[node.name, node]];
    default:
      return [];
  }
}
