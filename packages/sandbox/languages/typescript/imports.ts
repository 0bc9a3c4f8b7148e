import type {
  AnyNode,
  ExportAllDeclaration,
  ExportNamedDeclaration,
  ImportDeclaration,
  Program,
} from 'acorn';
import { fullAncestor, simple } from 'acorn-walk';
import type { Refuse } from '../../project/source.ts';
import { SEARCH_MODULE } from '../../protocol.ts';
import { OWN_MODULE_BY_PATH, RELATIVE } from './paths.ts';

const OWN_MODULE = /^joute(\/[a-z0-9-]+)?$/;
const ADVICE = "A strategy can import only its own files and Joute's own modules";

export interface Imports {
  importsSearch: boolean;
  /** The project's file that each relative import means. */
  readonly paths: Map<string, string>;
}

/** Refuses every import but the project's own files, Joute's types and its search library. */
export function checkImports(
  program: Program,
  refuse: Refuse,
  find: (specifier: string) => string | undefined,
): Imports {
  const imports: Imports = { importsSearch: false, paths: new Map() };
  const checkFile = (name: string, start: number): void => {
    const path = find(name);
    if (path === undefined)
      throw refuse(
        start,
        `you cannot import "${name}": the project has no such file. Keep all its files in one folder, and upload a zip of that folder.`,
      );
    imports.paths.set(name, path);
  };
  const checkDeclaration = (
    node: ImportDeclaration | ExportNamedDeclaration | ExportAllDeclaration,
  ): void => {
    if (!node.source) return;
    const name = String(node.source.value);
    const meant = OWN_MODULE_BY_PATH.exec(name)?.[1];
    if (meant !== undefined)
      throw refuse(node.start, `you cannot import "${name}". Write "${meant}" instead.`);
    if (RELATIVE.test(name)) {
      checkFile(name, node.start);
      return;
    }
    if (!OWN_MODULE.test(name)) throw refuse(node.start, `you cannot import "${name}". ${ADVICE}.`);
    if (node.type === 'ImportDeclaration' && node.specifiers.length === 0) return;
    if (name === 'joute/testing') throw refuse(node.start, `"${name}" is only for your tests.`);
    if (name !== SEARCH_MODULE)
      throw refuse(node.start, `"${name}" gives only types, and you use one of its names as a value.`);
    imports.importsSearch = true;
  };

  simple(program, {
    ImportDeclaration: checkDeclaration,
    ExportNamedDeclaration: checkDeclaration,
    ExportAllDeclaration: checkDeclaration,
    ImportExpression(node) {
      throw refuse(node.start, `import() is not available. ${ADVICE}, at its top.`);
    },
    CallExpression({ callee, arguments: [first], start }) {
      const isRequire = callee.type === 'Identifier' && callee.name === 'require';
      if (!isRequire || first?.type !== 'Literal' || typeof first.value !== 'string') return;
      if (RELATIVE.test(first.value)) return checkFile(first.value, start);
      throw refuse(start, `you cannot import "${first.value}" with require(). ${ADVICE}.`);
    },
  });
  return imports;
}

/** Given a path that is worked out, as in `require('./' + name)`, esbuild would look for it on the real disk. */
export function refuseComputedRequire(program: Program, refuse: Refuse): void {
  const isRequire = (node: AnyNode): boolean =>
    (node.type === 'Identifier' && node.name === 'require') ||
    (node.type === 'Literal' && node.value === 'require');
  fullAncestor(program, (node, _, ancestors) => {
    const parent = ancestors[ancestors.length - 2];
    const isHarmless =
      node.type === 'Identifier' &&
      (parent.type === 'UnaryExpression' ||
        (parent.type === 'MemberExpression' &&
          parent.property.type === 'Identifier' &&
          parent.property.name === 'main') ||
        (parent.type === 'CallExpression' &&
          parent.callee === node &&
          parent.arguments[0]?.type === 'Literal'));
    const isMember = node.type === 'MemberExpression' && isRequire(node.property);
    if (isMember || (node.type === 'Identifier' && isRequire(node) && !isHarmless))
      throw refuse(node.start, "require() takes only a path in quotes, as in require('./helper').");
  });
}
