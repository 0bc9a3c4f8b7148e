// The names that pass between ES modules. A file that is compiled alone cannot tell which of those that it passes on are types.
import type { AnyNode } from 'acorn';
import type { Binding, Declaration, Inspected, Module } from './module.ts';
import { isJavaScript } from './paths.ts';
import { nameOf, topLevel } from './top-level.ts';

export function declarationsOf({ program, scope }: Inspected): Declaration[] {
  const exportsOf = new Map<unknown, { name: string; node: AnyNode }>();
  for (const node of program.body) {
    if (node.type === 'ExportDefaultDeclaration') exportsOf.set(node.declaration, { name: 'default', node });
    if (node.type === 'ExportNamedDeclaration')
      for (const each of node.specifiers)
        exportsOf.set(each.local, { name: nameOf(each.exported), node: each });
  }

  function bindingsOf(statement: AnyNode): Binding[] {
    const passedOn = (node: AnyNode, imported: string, name: string): Binding => ({
      node,
      imported,
      exported: [{ name, node }],
      isRead: false,
    });
    if (statement.type === 'ExportAllDeclaration')
      return [passedOn(statement, '*', statement.exported ? nameOf(statement.exported) : '*')];
    if (statement.type === 'ExportNamedDeclaration')
      return statement.specifiers.map((node) => passedOn(node, nameOf(node.local), nameOf(node.exported)));
    return (statement.type === 'ImportDeclaration' ? statement.specifiers : []).map((node) => {
      const uses = scope.set.get(node.local.name)?.references ?? [];
      const exported = uses.flatMap(({ identifier }) => exportsOf.get(identifier) ?? []);
      const unnamed = node.type === 'ImportDefaultSpecifier' ? 'default' : '*';
      const imported = node.type === 'ImportSpecifier' ? nameOf(node.imported) : unnamed;
      return { node, imported, local: node.local.name, exported, isRead: uses.length > exported.length };
    });
  }

  return program.body.flatMap((node) =>
    'source' in node && node.source
      ? [{ node, specifier: String(node.source.value), bindings: bindingsOf(node) }]
      : [],
  );
}

/** Whether the code cannot do without it. TypeScript may export a type by a name that looks like a value's. */
export function isNeeded({ source }: Inspected, { isRead, exported }: Binding): boolean {
  return isRead || (isJavaScript(source.fileName) && exported.length > 0);
}

/** Whether the other file has a value of that name. */
export function exists({ target }: Declaration, { imported }: Binding): boolean {
  return target !== undefined && (imported === '*' || originOf(target, imported) !== undefined);
}

export interface Origin {
  readonly module: Module;
  /** Its name there, if that module declares it. */
  readonly name?: string;
  /** Its value, where the module's syntax shows it. */
  readonly value?: AnyNode;
}

/** Follows an export to the module that makes it. One whose exports show only when it runs is taken to have them all. */
export function originOf(start: Module, wanted: string): Origin | undefined {
  const trail: [Module, string][] = [[start, wanted]];
  const seen = new Set<string>();
  for (const [module, name] of trail) {
    if (seen.size === seen.add(`${module.id} ${name}`).size) continue;
    if (module.isScript || module.isExternal) return { module };
    const { passedOn, stars } = forwardingOf(module);
    const [target, imported] = passedOn.get(name) ?? [];
    const value = topLevel(module.program).exported.get(name);
    if (imported === undefined && value !== undefined) return { module, name, value };
    if (imported === undefined && name !== 'default') for (const star of stars) trail.push([star, name]);
    if (target === undefined || imported === undefined) continue;
    if (imported === '*') return { module: target };
    trail.push([target, imported]);
  }
  return undefined;
}

interface Forwarding {
  readonly passedOn: Map<string, [target: Module | undefined, imported: string]>;
  readonly stars: Module[];
}

const forwardings = new WeakMap<Module, Forwarding>();

function forwardingOf(module: Module): Forwarding {
  const known = forwardings.get(module);
  if (known !== undefined) return known;
  const forwarding: Forwarding = { passedOn: new Map(), stars: [] };
  for (const { target, bindings } of module.declarations)
    for (const { imported, exported } of bindings)
      for (const { name } of exported)
        if (name !== '*') forwarding.passedOn.set(name, [target, imported]);
        else if (target !== undefined) forwarding.stars.push(target);
  forwardings.set(module, forwarding);
  return forwarding;
}
