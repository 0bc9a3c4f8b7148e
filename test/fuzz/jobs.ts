// The fuzzer's limited program. A seed chooses a whole case, so a failure is its seed.
import { serve } from '#sandbox/project/limited/serve.ts';
import { Dice } from './dice.ts';
import { moves, positions } from './games.ts';
import { collections, projects } from './projects.ts';
import { rosters } from './rosters.ts';

const TARGETS = { projects, collections, rosters, moves, positions };

serve({
  async attempt(target, seed) {
    try {
      return await TARGETS[target](new Dice(seed));
    } catch (error) {
      return `threw ${error.stack.slice(0, 1000)}`;
    }
  },
});
