import { fstatSync, fsyncSync } from 'node:fs';
import { NodeFS } from '@electric-sql/pglite/nodefs';
import { cannotSyncFolders } from '../disk.ts';

/** The part of Emscripten's file system for Node that is extended here. */
interface NodeFiles {
  readonly stream_ops: { fsync?(stream: { nfd: number }): number };
  /** Turns Node's errors into the C library's. */
  tryFSOperation<Result>(operation: () => Result): Result;
}

/** PGlite's own files answer `fsync` without doing it. These do it. */
export class DurableFiles extends NodeFS {
  override async init(...given: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...given);
    const preRun = [...(emscriptenOpts.preRun ?? []), addSync];
    return { emscriptenOpts: { ...emscriptenOpts, preRun } };
  }
}

function addSync(postgres: object): void {
  const files = (postgres as { NODEFS: NodeFiles }).NODEFS;
  files.stream_ops.fsync = ({ nfd }) =>
    files.tryFSOperation(() => {
      try {
        fsyncSync(nfd);
      } catch (error) {
        if (!(fstatSync(nfd).isDirectory() && cannotSyncFolders(error))) throw error;
      }
      return 0;
    });
}
