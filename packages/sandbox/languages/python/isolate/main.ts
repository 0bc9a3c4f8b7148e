// Runs inside the isolate. It starts Python, and passes the harness's calls on to runtime.py.
import { cut } from '../../../isolate/answer.ts';
import type { Guest } from '../../../isolate/harness.ts';
import { ANSWER } from '../../../protocol.ts';
import { addFiles, type MachineFiles, startMachine } from './machine.ts';
import runtime from './runtime.py';
import { Values } from './values.ts';

export interface PythonCode {
  readonly entry: string;
  /** Each file's path and text. */
  readonly files: readonly (readonly [string, string])[];
}

const FOLDER = '/strategy/';
const LONGEST_ANSWER = 3000;
/** CPython's `Py_file_input`. */
const FILE_INPUT = 257;

export default async function startPython(
  files: MachineFiles,
  write: (text: string) => void,
): Promise<Guest & { memory(): Uint8Array }> {
  let wasFull = false;
  const machine = await startMachine(files, write, () => {
    wasFull = true;
  });
  const { c, FS, stringToNewUTF8 } = machine;
  if (files.image === undefined) {
    c.Py_InitializeEx(0);
    const code = c.Py_CompileString(stringToNewUTF8(runtime), stringToNewUTF8('<joute>'), FILE_INPUT);
    if (code === 0 || c.PyImport_ExecCodeModule(stringToNewUTF8('_joute'), code) === 0) {
      c.PyErr_Print();
      throw new Error('runtime.py failed');
    }
  }
  const values = new Values(machine);
  if (files.image !== undefined) values.call('begin_match', write, FOLDER);

  /** runtime.py answers with one of ANSWER's names and a text. It fails only if Python itself can no longer run. */
  function ask(name: string, value: unknown): string {
    wasFull = false;
    try {
      const [kind, text] = values.call(name, value) as [keyof typeof ANSWER, string];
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
      const { entry, files: sources }: PythonCode = JSON.parse(code);
      const pathOf = (name: string): string => FOLDER + name.replace(/(?<=^|\/)\.\.(?=\/)/g, '_');
      addFiles(
        FS,
        sources.map(([name, text]) => [pathOf(name), text]),
      );
      FS.chdir(pathOf(entry).replace(/[^/]*$/, ''));
      return ask('load', pathOf(entry));
    },
    decide: (state) => ask('decide', state),
  };
}
