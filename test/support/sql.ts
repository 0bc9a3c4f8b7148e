// For what no route can bring about, such as a week that has gone by.
import { withClient } from '#store/client.ts';

/** Runs statements in the database of a site that is running. */
export async function sql(site, text) {
  return withClient(site.databaseUrl, async (client) => (await client.query(text)).rows);
}

/** Moves a contest's sign-ups and uploads into the past, by an interval such as `7 days`. */
export function age(site, slug, interval) {
  const teams = `SELECT team.id FROM "Team" team JOIN "Contest" c ON c.id = team."contestId" WHERE slug = '${slug}'`;
  return sql(
    site,
    `UPDATE "Team" SET "createdAt" = "createdAt" - interval '${interval}' WHERE id IN (${teams});
     UPDATE "Submission" SET "receivedAt" = "receivedAt" - interval '${interval}' WHERE "teamId" IN (${teams})`,
  );
}
