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

/** The compiled interpreter, the image, and a match's copy of it. */
const OVERHEAD_MB = 200;

let making: Promise<unknown> | undefined;

export async function findInterpreter(): Promise<Interpreter> {
  const require = createRequire(import.meta.url);
  const script = builtPath('judge/python/interpreter.js');
  const wasm = require.resolve('pyodide/pyodide.asm.wasm');
  const library = require.resolve('pyodide/python_stdlib.zip');
  const version = createHash('sha256').update(readFileSync(script)).digest('hex').slice(0, 16);
  const image = join(
    process.env.XDG_CACHE_HOME || join(homedir(), '.cache'),
    'joute',
    `python-${version}.image`,
  );

  if (!existsSync(image)) {
    making ??= promisify(execFile)(process.execPath, [
      builtPath('judge/python/make-image.js'),
      script,
      wasm,
      library,
      image,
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
  return { script, files: { wasm, library, image }, overheadMb: OVERHEAD_MB, loadMs: LIMITS.pythonLoadMs };
}
