// The compilers that can make WebAssembly on this machine.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** How to ask each compiler where its library for WebAssembly would be. */
const QUESTIONS = {
  c: ['clang', '--target=wasm32-wasi', '-print-libgcc-file-name'],
  rust: ['rustc', '--target=wasm32-unknown-unknown', '--print=target-libdir'],
};

/** The first folder of the PATH whose compiler has that library: rustup's often has none. Without one, the test is skipped. */
export function toolchainPath(language, skip) {
  const [compiler, ...question] = QUESTIONS[language];
  const answerIn = (folder) => spawnSync(join(folder, compiler), question, { encoding: 'utf8' }).stdout ?? '';
  const found = process.env.PATH.split(delimiter).find((folder) => existsSync(answerIn(folder).trim()));
  if (found !== undefined) return found;
  const reason = `no ${compiler} can build for WebAssembly`;
  if (process.env.JOUTE_TEST_EVERYTHING) throw new Error(`JOUTE_TEST_EVERYTHING is set, and ${reason}`);
  return skip(reason);
}
