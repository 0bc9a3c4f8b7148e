// Runs inside the isolate. It starts Python, and passes the harness's calls on to runtime.py.
import { cut } from '../../../isolate/answer.ts';
import type { ReadFile } from '../../../isolate/files.ts';
import type { Guest } from '../../../isolate/harness.ts';
import { ANSWER } from '../../../protocol.ts';
import importing from './importing.py';
import { Leftovers } from './leftovers.ts';
import { type MachineFiles, startMachine } from './machine.ts';
import runtime from './runtime.py';
import { Values } from './values.ts';

export interface PythonCode {
  readonly entry: string;
  /** Each file's path and size. Its bytes are fetched only if it is read. */
  readonly sizes: readonly (readonly [string, number])[];
  /** The last name of each module or package, in whatever folder. */
  readonly modules: readonly string[];
}

/** It is importing.py's ROOT. */
const FOLDER = '/strategy/';
const LONGEST_ANSWER = 3000;
/** CPython's `Py_file_input`. */
const FILE_INPUT = 257;

export default async function startPython(
  files: MachineFiles,
  write: (text: string) => void,
  readFile: ReadFile,
  noteDifference: (text: string) => void,
): Promise<Guest & { memory(): Uint8Array }> {
  let wasFull = false;
  const machine = await startMachine(files, write, () => {
    wasFull = true;
  });
  const { c, FS, stringToNewUTF8 } = machine;
  if (files.image === undefined) {
    c.Py_InitializeEx(0);
    for (const [name, source] of Object.entries({ _joute_importing: importing, _joute: runtime })) {
      const code = c.Py_CompileString(stringToNewUTF8(source), stringToNewUTF8(`<${name}>`), FILE_INPUT);
      if (code === 0 || c.PyImport_ExecCodeModule(stringToNewUTF8(name), code) === 0) {
        c.PyErr_Print();
        throw new Error(`${name} failed`);
      }
    }
  }
  const leftovers = new Leftovers(machine);
  const values = new Values(machine);
  if (files.image !== undefined) values.call('begin_match', write, noteDifference);

  /** runtime.py answers with one of ANSWER's names and a text. It fails only if Python itself can no longer run. */
  function ask(call: () => unknown): string {
    wasFull = false;
    try {
      const [kind, text] = call() as [keyof typeof ANSWER, string];
      return ANSWER[kind].slice(0, 1) + cut(String(text), LONGEST_ANSWER);
    } catch (error) {
      // With no memory left, even reporting the MemoryError can fail, and in any way.
      if (wasFull) return ANSWER.outOfMemory;
      // The stack of CPython's own C functions is the isolate's.
      if (error instanceof RangeError)
        return `${ANSWER.threw}RecursionError: maximum recursion depth exceeded`;
      return ANSWER.threw + ((error as Error).message || 'Python was stopped.');
    }
  }

  return {
    memory: () => machine.HEAPU8,
    load(code) {
      const { entry, sizes, modules }: PythonCode = JSON.parse(code);
      const inside = (path: string): string => path.replace(/(?<=^|\/)\.\.(?=\/)/g, '_');
      for (const [path, size] of sizes) FS.add(FOLDER + inside(path), size, () => readFile(path));
      FS.chdir((FOLDER + inside(entry)).replace(/[^/]*$/, ''));
      return ask(() => values.call('load', inside(entry), modules));
    },
    decide: (state, clock) =>
      ask(() => {
        const leftMs = state.timeLeftMs();
        if (!leftovers.isEmpty)
          clock.catchUpAfter(() => leftovers.free(() => values.call('collect_garbage', leftMs)));
        return leftovers.keepDuring(leftMs, () => values.call('decide', state));
      }),
    noteTimeLeft: (leftMs) => leftovers.noteTimeLeft(leftMs),
  };
}
