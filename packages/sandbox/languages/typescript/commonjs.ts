// Strategies that export with `module.exports`, as older Node tutorials teach.
import type { AnyNode, Program } from 'acorn';
import { simple } from 'acorn-walk';

/** esbuild writes TypeScript's `export = value` as an assignment to `stdin_module.exports`. */
const NAMES = ['module', 'exports', 'stdin_module'];

export const COMMONJS_HEADER =
  'var module = { exports: {} }, exports = module.exports, stdin_module = module;\n';

export interface CommonJsSigns {
  assignsExports: boolean;
  /** It has `typeof module`, and so is written to run without CommonJS too. */
  testsForModule: boolean;
}

/** `locals` are the file's top-level names. A file that declares its own `module` is not using CommonJS. */
export function commonJsSigns(program: Program, locals: ReadonlyMap<string, AnyNode>): CommonJsSigns {
  const signs = { assignsExports: false, testsForModule: false };
  if (NAMES.some((name) => locals.has(name))) return signs;
  const isName = (node: AnyNode): boolean => node.type === 'Identifier' && NAMES.includes(node.name);
  const isExports = (node: AnyNode): boolean =>
    node.type === 'MemberExpression' &&
    (isExports(node.object) ||
      (node.object.type === 'Identifier' && node.object.name === 'exports') ||
      (isName(node.object) && node.property.type === 'Identifier' && node.property.name === 'exports'));
  simple(program, {
    AssignmentExpression({ left }) {
      signs.assignsExports ||= isExports(left);
    },
    UnaryExpression({ operator, argument }) {
      signs.testsForModule ||= operator === 'typeof' && isName(argument);
    },
  });
  return signs;
}
