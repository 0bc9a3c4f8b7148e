/**
 * Starts a library that was built for wasm32-wasi, and gives its exports.
 * Its clock, its chance and what it prints are the strategy's own. It has no files.
 */
export function instantiate<Exports = WebAssembly.Exports>(
  module: WebAssembly.Module,
  imports?: WebAssembly.Imports,
): Exports & { readonly memory: WebAssembly.Memory };
