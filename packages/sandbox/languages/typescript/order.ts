// The order in which ES modules run.
import type { Module } from './module.ts';

/** Each module's turn. It runs after all that it imports, unless that is already waiting for it. */
export function runningOrder(modules: readonly Module[]): Map<Module, number> {
  const order = new Map<Module, number>();
  const seen = new Set<Module>();
  const visit = (module: Module | undefined): void => {
    if (module === undefined || seen.has(module)) return;
    seen.add(module);
    for (const { target } of module.declarations) visit(target);
    order.set(module, order.size);
  };
  modules.forEach(visit);
  return order;
}

/** The modules that no other can reach before they have run, through a circle of imports. */
export function outsideCircles(modules: readonly Module[]): Module[] {
  const order = runningOrder(modules);
  const outside: Module[] = [];
  let lastAwaited = -1;
  for (const [module, turn] of order) {
    if (turn > lastAwaited) outside.push(module);
    for (const { target = module } of module.declarations)
      lastAwaited = Math.max(lastAwaited, order.get(target) ?? 0);
  }
  return outside;
}
