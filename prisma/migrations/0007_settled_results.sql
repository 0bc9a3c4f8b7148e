-- Who was withdrawn was worked out from the teams as they are now, so reinstating one changed a result.
ALTER TABLE "Tournament" ADD "withdrawnTeamIds" JSONB NOT NULL DEFAULT '[]';
UPDATE "Tournament" t SET "withdrawnTeamIds" = (
  SELECT coalesce(jsonb_agg(team.id ORDER BY team.id), '[]') FROM "Team" team
  WHERE team."contestId" = t."contestId" AND team.id <= t."lastTeamId" AND team."withdrawnAt" <= t."startedAt"
    AND NOT EXISTS (SELECT 1 FROM "Entry" e WHERE e."tournamentId" = t.id AND e."teamId" = team.id)
) WHERE t."matchesTotal" > 0;

-- A final that a public one has replaced has nothing left to hide.
UPDATE "Tournament" t SET sealed = false WHERE t.sealed AND EXISTS (
  SELECT 1 FROM "Tournament" later
  WHERE later."contestId" = t."contestId" AND later.id > t.id
    AND later.kind = 'saturday' AND later.status = 'finished' AND NOT later.sealed
);

ALTER TABLE "Contest" ADD "fridaySkipped" TEXT, ADD "saturdaySkipped" TEXT;
