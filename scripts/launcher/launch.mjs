import { followParent, handOver, isSupported, provideNode } from './node.mjs';
import { LaunchError, say } from './root.mjs';

/**
 * @param {{ tools: boolean }} needs Whether the development tools must be installed too.
 * @param {() => Promise<unknown>} run
 */
export async function launch(needs, run) {
  try {
    if (!isSupported(process.versions.node))
      return await handOver(provideNode(), process.argv.slice(1), true);
    followParent();
    // Imported late, since it uses what only Node 24 has.
    const { prepare } = await import('./prepare.mjs');
    await prepare(needs);
  } catch (error) {
    if (!(error instanceof LaunchError)) throw error;
    say(error.message);
    process.exit(1);
  }
  await run();
}
