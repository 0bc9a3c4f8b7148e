-- Every team that is already stored counts as confirmed, so a contest under way goes on as it was.
ALTER TABLE "Team" ADD COLUMN confirmed BOOLEAN NOT NULL DEFAULT true, ADD COLUMN disqualified TEXT;
ALTER TABLE "Contest" ADD COLUMN "confirmsTeams" BOOLEAN NOT NULL DEFAULT true;
