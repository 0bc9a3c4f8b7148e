UPDATE "Contest" SET settings = settings - 'pairedOpenings' ||
  jsonb_build_object('openings', CASE WHEN settings @> '{"pairedOpenings": true}' THEN 'paired' ELSE 'none' END);
UPDATE "Tournament" SET settings = settings - 'pairedOpenings' ||
  jsonb_build_object('openings', CASE WHEN settings @> '{"pairedOpenings": true}' THEN 'paired' ELSE 'none' END);

-- The list of moves is cut out of the record as text, since a log may hold what PostgreSQL's JSON refuses.
ALTER TABLE "Match" ADD "movesHash" BIGINT
  GENERATED ALWAYS AS (hashtextextended(split_part(split_part("record", '"moves":[', 2), '],"', 1), 0)) STORED;
CREATE INDEX ON "Match" ("firstId", "secondId", "movesHash");

ALTER TABLE "Submission" ADD "warnings" JSONB NOT NULL DEFAULT '[]';

-- A value that is added to a type cannot be used in the same transaction, and a restore is one.
ALTER TYPE "Purpose" RENAME TO "OldPurpose";
CREATE TYPE "Purpose" AS ENUM ('try', 'advice', 'human', 'comparison', 'house', 'ladder', 'check');
ALTER TABLE "Friendly" ALTER "purpose" TYPE "Purpose" USING "purpose"::text::"Purpose";
DROP TYPE "OldPurpose";

ALTER TABLE "Worker" ADD "problem" TEXT;
