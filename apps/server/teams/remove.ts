import type { Transaction } from '#store/database.ts';

/** Removes these teams, with their members, their uploads and every match that they are in. */
export async function removeTeams(tx: Transaction, ids: number[]): Promise<void> {
  const ofTeam = { where: { teamId: { in: ids } } };
  // Rows are taken in the order in which a worker locks them: a check's task, or a match and then its task.
  await tx.task.deleteMany({ where: { ...ofTeam.where, kind: 'check' } });
  // The opponent of a single match belongs to no series, so it is found by its seat.
  await tx.$executeRaw`
    WITH own AS (SELECT array_agg(id) AS ids FROM "Participant" WHERE "teamId" = ANY(${ids}::int[])),
      matches AS (
        DELETE FROM "Match" WHERE id IN (
          SELECT m.id FROM "Match" m, unnest((SELECT ids FROM own)) AS p(id) WHERE m.seats @> ARRAY[p.id]
          UNION SELECT id FROM "Match" WHERE "ownerId" IN (SELECT unnest(ids) FROM own)
        ) RETURNING seats, "seriesId"
      )
    DELETE FROM "Participant" WHERE id IN (SELECT unnest(seats) FROM matches WHERE "seriesId" IS NULL)`;
  await tx.participant.deleteMany(ofTeam);
  await tx.submission.deleteMany(ofTeam);
  await tx.member.deleteMany(ofTeam);
  await tx.card.deleteMany(ofTeam);
  await tx.adjustment.deleteMany(ofTeam);
  await tx.team.deleteMany({ where: { id: { in: ids } } });
}
