import { withClient } from '#store/client.ts';
import { openDatabase } from '#store/database.ts';
import { issueOrganizerToken } from '#store/organizer-links.ts';
import { print, warn } from '../output.ts';
import { signInLink } from '../platform/welcome.ts';
import { type DataLocation, withData } from './location.ts';

export async function printLink(location: DataLocation, site: string): Promise<void> {
  if (process.env.JOUTE_ADMIN_TOKEN !== undefined) {
    warn('JOUTE_ADMIN_TOKEN is set, so only that token works. No new link was made.');
    return print(signInLink(site, null));
  }
  const token = await withData(location, async (url) => {
    const db = openDatabase(url, await withClient(url, async (_client, schema) => ({ schema })));
    return issueOrganizerToken(db, 'link').finally(() => db.$disconnect());
  });
  print(signInLink(site, token));
}
