-- Every team that is already stored counts as confirmed, so a contest under way goes on as it was.
ALTER TABLE "Team" ADD COLUMN confirmed BOOLEAN NOT NULL DEFAULT true, ADD COLUMN disqualified TEXT;
-- A team that a roster named after its student is renamed when the students are erased.
ALTER TABLE "Team" ADD COLUMN "isNamedAfterStudent" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Contest" ADD COLUMN "confirmsTeams" BOOLEAN NOT NULL DEFAULT true;

-- A team's matches are found without reading those of the whole tournament.
CREATE INDEX "Match_seats_idx" ON "Match" USING gin (seats);
