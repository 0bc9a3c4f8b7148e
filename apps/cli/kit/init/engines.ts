// The starters in compiled languages. They play any game, since they ask its rules through a TypeScript entry.
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { readTemplate } from './template.ts';

export interface Engine {
  readonly source: string;
  /** It declares what the entry answers. */
  readonly binding: string;
  /** It makes engine.wasm, with the names of its functions for a stack. */
  readonly build: string;
}

export const ENGINES = {
  c: {
    source: 'engine.c',
    binding: 'judge.h',
    // With the stack first in memory, one that overflows traps, and does not write over the program's data.
    // Without the emulated clocks, a call to `clock` does not link.
    build:
      'clang --target=wasm32-wasi -mexec-model=reactor -O3 -msimd128 -Wl,--strip-debug,--stack-first,-z,stack-size=1048576 -D_WASI_EMULATED_PROCESS_CLOCKS engine.c -lwasi-emulated-process-clocks -o engine.wasm',
  },
  rust: {
    source: 'engine.rs',
    binding: 'judge.rs',
    // Rust has renamed its WASI target. This one has the same name in every release.
    build:
      'rustc --edition 2021 --target wasm32-unknown-unknown --crate-type cdylib -C opt-level=3 -C lto -C target-feature=+simd128 -C strip=debuginfo engine.rs -o engine.wasm',
  },
} satisfies Record<string, Engine>;

export async function engineFiles(
  loaded: LoadedGame,
  entry: string,
  { source, binding }: Engine,
): Promise<Record<string, string>> {
  return {
    [`${entry}.ts`]: (await readTemplate(loaded, 'engine-entry.ts'))
      .replace('ENGINE', source)
      .replace('BINDING', binding),
    [source]: await readTemplate(loaded, source),
    [binding]: await readTemplate(loaded, binding),
  };
}
