ALTER TABLE "Stage" ADD "rounds" INTEGER, ADD "matches" INTEGER, ADD "fromId" INTEGER REFERENCES "Stage", ADD "top" INTEGER,
  ADD "deadline" TIMESTAMP(3), ADD "settings" JSONB NOT NULL DEFAULT '{}';
ALTER TABLE "Submission" ADD "ignoresDeadline" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Series" ADD "matchesWritten" INTEGER NOT NULL DEFAULT 0, ADD "mayGrow" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Tournament" ADD "terms" JSONB NOT NULL DEFAULT '{"format": "round-robin"}', ADD "qualification" JSONB,
  ADD "deadline" TIMESTAMP(3), ADD "showsRanges" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Match" ADD "round" INTEGER NOT NULL DEFAULT 1;

CREATE TABLE "Draw" (
  "seriesId" INTEGER NOT NULL REFERENCES "Series",
  "number" INTEGER NOT NULL,
  "round" INTEGER NOT NULL,
  "size" INTEGER NOT NULL,
  "fixtures" JSONB NOT NULL,
  PRIMARY KEY ("seriesId", "number")
);

-- Until now, a tournament was one round-robin whose matches were all written at its start.
UPDATE "Series" SET "matchesWritten" = "matchesTotal" WHERE "kind" = 'tournament';
INSERT INTO "Draw" SELECT "id", 1, 1, "matchesTotal", '[]' FROM "Series" WHERE "kind" = 'tournament' AND "matchesTotal" > 0;
