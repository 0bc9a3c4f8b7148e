import { followParent, handOver, isSupported, provideNode } from './node.mjs';
import { LaunchError, say } from './root.mjs';

/**
 * Runs this script again under Node 24, if this is another Node, or else calls `run`. That must
 * import prepare.mjs itself, since an older Node cannot load it.
 * @param {() => Promise<unknown>} run
 */
export async function launch(run) {
  try {
    if (!isSupported(process.versions.node))
      return await handOver(provideNode(), process.argv.slice(1), true);
    followParent();
    await run();
  } catch (error) {
    if (!(error instanceof LaunchError)) throw error;
    say(error.message);
    process.exit(1);
  }
}
