// A web worker, so that loading Ruff never holds up typing. Only a page with Python in it starts one.
import load from '@astral-sh/ruff-wasm-web';
import binary from '@astral-sh/ruff-wasm-web/ruff_wasm_bg.wasm?url';
import { expose } from 'comlink';
import { findSyntaxError, type PythonError } from './python-syntax.ts';

const loaded = load({ module_or_path: binary });

async function check(text: string): Promise<PythonError | null> {
  await loaded;
  return findSyntaxError(text);
}
export type PythonChecker = typeof check;
expose(check);
