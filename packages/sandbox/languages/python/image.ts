// Python takes seconds to start. So it is started once on each machine, and its memory is kept in a file, the image.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { LIMITS } from '#core/limits.ts';
import { builtPath } from '#core/own-file.ts';
import type { Interpreter } from '../../protocol.ts';

/** The compiled interpreter, the work of compiling it, and a match's copy of the image. */
const OVERHEAD_MB = 200;

let making: Promise<unknown> | undefined;

export async function findInterpreter(): Promise<Interpreter> {
  const require = createRequire(import.meta.url);
  const script = builtPath('judge/python/interpreter.js');
  const maker = builtPath('judge/python/make-image.js');
  const hash = createHash('sha256');
  for (const path of [script, maker, require.resolve('pyodide/package.json')])
    hash.update(readFileSync(path));
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
  const stem = join(cache, 'joute', `python-${hash.digest('hex').slice(0, 16)}`);
  const image = `${stem}.image`;
  const files = {
    wasm: `${stem}.wasm`,
    adapter: `${stem}-adapter.wasm`,
    library: require.resolve('pyodide/python_stdlib.zip'),
  };
  const interpreter = { script, files, image, overheadMb: OVERHEAD_MB, loadMs: LIMITS.pythonLoadMs };

  if (![image, files.wasm, files.adapter].every(existsSync)) {
    making ??= promisify(execFile)(process.execPath, [
      maker,
      require.resolve('pyodide/pyodide.asm.wasm'),
      JSON.stringify(interpreter),
    ])
      .catch(({ stderr }) => {
        throw new Error(
          `Python could not be prepared in ${image}. Set XDG_CACHE_HOME to a folder that Joute may write to. ${stderr}`,
        );
      })
      .finally(() => {
        making = undefined;
      });
    await making;
  }
  return interpreter;
}
