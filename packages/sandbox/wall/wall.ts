// The wall is the operating system's confinement of a child. All of this process's children have it, or none.
import { execFile } from 'node:child_process';
import { messageOf } from '#core/errors.ts';
import { builtPath, ownFile } from '#core/own-file.ts';
import { isolatedVmBinary, NODE_FLAGS } from '../supervision/node.ts';
import { tryWall, walledNode } from './launcher.ts';

const NAME = 'Landlock and seccomp';
const LONGEST_PROOF_MS = 60_000;

let problem: string | null | undefined;
let proof: Promise<string | null> | undefined;

/** Why children have no wall, or `null` if they have one. Until `proveWall`, it has not been tried with Node inside. */
export function whyNoWall(): string | null {
  if (problem === undefined) problem = process.env.JOUTE_WALL === 'off' ? 'JOUTE_WALL is off' : tryWall();
  return problem;
}

/**
 * Tries the wall with ordinary Node code in a child's place, and gives its name. If it gives `null`, children go without
 * from then on, and `whyNoWall` says why. It tries only once, so nothing that a strategy does later can lower the wall.
 */
export function proveWall(): Promise<string | null> {
  proof ??= (async () => {
    problem = whyNoWall() ?? (await runProbe().catch(messageOf));
    return problem === null ? NAME : null;
  })();
  return proof;
}

/** The proof costs a child's start, so the kit waits until its first child fails. Says so if the wall was the cause. */
export async function doubtWall(): Promise<string | null> {
  return (await proveWall()) === null
    ? `Strategies now run without the operating system's wall: ${problem}`
    : null;
}

async function runProbe(): Promise<string | null> {
  const files = [builtPath('judge/probe.cjs'), isolatedVmBinary()];
  const [program, ...words] = walledNode([...NODE_FLAGS, ...files, ownFile('package.json')], files);
  const options = { env: {}, timeout: LONGEST_PROOF_MS, killSignal: 'SIGKILL' } as const;
  return new Promise((resolve) => {
    execFile(program, words, options, (error, stdout, stderr) => {
      const cause = stderr.trim().slice(0, 500) || `it ended with ${error?.signal ?? `code ${error?.code}`}`;
      resolve(stdout === 'walled' ? null : `Node failed the test inside it: ${cause}`);
    });
  });
}
