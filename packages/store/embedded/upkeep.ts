// PGlite has none of PostgreSQL's background processes, so their work is done from here.
import { setTimeout } from 'node:timers/promises';
import type pg from 'pg';
import { messageOf } from '#core/errors.ts';
import type { Storage } from '#core/service.ts';
import { withClient } from '../client.ts';
import type { Cluster } from './cluster.ts';
import { describeStorage, freeBytes, MB, storageOf, WORKING_BYTES } from './storage.ts';

const ROUND_MS = 2000;
const CHECKPOINT_BYTES = 16 * MB;

interface Upkeep {
  readonly cluster: Cluster;
  readonly dataFolder: string;
  /** Upkeep connects like any client, and so waits for the transaction in hand. */
  readonly url: string;
  readonly stopping: AbortSignal;
}

/** Until `stopping`: reports on the disk, reopens a database that crashed, vacuums and checkpoints. */
export async function keepUp({ cluster, dataFolder, url, stopping }: Upkeep): Promise<void> {
  let reported: Storage = 'ok';
  let lastComplaint = '';
  while (!stopping.aborted) {
    try {
      const storage = storageOf(dataFolder);
      if (storage !== reported) console.warn(describeStorage(storage, dataFolder));
      reported = storage;
      if (freeBytes(dataFolder) >= WORKING_BYTES) {
        if (!cluster.isOpen) await cluster.open();
        await withClient(url, async (client) => {
          if (storage !== 'full') await vacuum(client);
          await checkpoint(client);
        });
      }
      lastComplaint = '';
    } catch (error) {
      if (!stopping.aborted && messageOf(error) !== lastComplaint)
        console.warn(`The upkeep of the embedded database failed: ${messageOf(error)}`);
      lastComplaint = messageOf(error);
    }
    await setTimeout(ROUND_MS, null, { signal: stopping }).catch(() => {});
  }
}

/** Follows autovacuum's rule, with a higher threshold so that heartbeats alone seldom cause a vacuum. */
async function vacuum(client: pg.Client): Promise<void> {
  const { rows } = await client.query<{ name: string }>(`
    SELECT relid::regclass::text AS name FROM pg_stat_user_tables s JOIN pg_class c ON c.oid = s.relid
    WHERE n_dead_tup > 500 + 0.2 * reltuples OR n_mod_since_analyze > 500 + 0.1 * reltuples`);
  for (const { name } of rows) await client.query(`VACUUM (ANALYZE) ${name}`);
}

/** Only a checkpoint lets PostgreSQL delete its old log files. */
async function checkpoint(client: pg.Client): Promise<void> {
  const { rows } = await client.query(
    'SELECT 1 FROM pg_control_checkpoint() WHERE pg_current_wal_insert_lsn() - redo_lsn > $1',
    [CHECKPOINT_BYTES],
  );
  if (rows.length > 0) await client.query('CHECKPOINT');
}
