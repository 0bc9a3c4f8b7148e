-- An upload's report reads each of its matches once.
CREATE TYPE "Coaching" AS ENUM ('unasked', 'waiting', 'done');

CREATE TABLE "Digest" (
  "submissionId" INTEGER NOT NULL REFERENCES "Submission" ON DELETE CASCADE,
  "matchId" INTEGER NOT NULL REFERENCES "Match" ON DELETE CASCADE,
  facts TEXT NOT NULL,
  coaching "Coaching" NOT NULL DEFAULT 'unasked',
  mistake TEXT,
  PRIMARY KEY ("submissionId", "matchId")
);

CREATE INDEX ON "Digest" ("matchId");
