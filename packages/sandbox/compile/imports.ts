import type { ExportAllDeclaration, ExportNamedDeclaration, ImportDeclaration, Program } from 'acorn';
import { simple } from 'acorn-walk';
import { SEARCH_MODULE } from '../protocol.ts';
import type { Refuse } from './source.ts';

const OWN_MODULE = /^joute(\/[a-z0-9-]+)?$/;
const ADVICE = "A strategy is one file, and can import only Joute's own modules";

/** Refuses every import but Joute's types and its search library. The isolate could load no other anyway. */
export function checkImports(program: Program, refuse: Refuse): { importsSearch: boolean } {
  let importsSearch = false;
  const checkDeclaration = (
    node: ImportDeclaration | ExportNamedDeclaration | ExportAllDeclaration,
  ): void => {
    if (!node.source) return;
    const name = String(node.source.value);
    // The folder that `joute init` makes has these modules as files, so an editor may import them by path.
    const meant = /^\.\/(joute\/[a-z0-9-]+)(\.[jt]s)?$/.exec(name)?.[1];
    if (meant !== undefined)
      throw refuse(node.start, `you cannot import "${name}". Write "${meant}" instead.`);
    if (!OWN_MODULE.test(name)) throw refuse(node.start, `you cannot import "${name}". ${ADVICE}.`);
    if (node.type === 'ImportDeclaration' && node.specifiers.length === 0) return;
    if (name !== SEARCH_MODULE) {
      throw refuse(node.start, `"${name}" gives only types, and you use one of its names as a value.`);
    }
    importsSearch = true;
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
      if (isRequire && first?.type === 'Literal' && typeof first.value === 'string') {
        throw refuse(start, `you cannot import "${first.value}" with require(). ${ADVICE}.`);
      }
    },
  });
  return { importsSearch };
}
