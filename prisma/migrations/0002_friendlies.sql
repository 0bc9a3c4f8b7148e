CREATE TYPE "Purpose" AS ENUM ('try', 'advice', 'human', 'comparison', 'house', 'ladder');
CREATE TYPE "FriendlyStatus" AS ENUM ('waiting', 'open', 'finished', 'refused');

ALTER TABLE "Submission" ADD "practiced" BOOLEAN NOT NULL DEFAULT false;
CREATE INDEX ON "Submission" ("practiced", "status");

ALTER TABLE "Tournament"
  ADD "judgedMs" DOUBLE PRECISION NOT NULL DEFAULT 0,
  ADD "lentMs" DOUBLE PRECISION NOT NULL DEFAULT 0;

CREATE TABLE "Friendly" (
  "id" SERIAL PRIMARY KEY,
  "key" TEXT NOT NULL UNIQUE,
  "teamId" INTEGER NOT NULL REFERENCES "Team",
  "purpose" "Purpose" NOT NULL,
  "status" "FriendlyStatus" NOT NULL DEFAULT 'waiting',
  "seat" INTEGER NOT NULL,
  "submissionId" INTEGER REFERENCES "Submission",
  "draft" BYTEA,
  "rivalId" INTEGER REFERENCES "Submission",
  "house" TEXT,
  "record" TEXT NOT NULL,
  "turn" INTEGER NOT NULL DEFAULT 0,
  "winner" INTEGER,
  "reason" TEXT,
  "message" TEXT NOT NULL DEFAULT '',
  "forgotten" INTEGER NOT NULL DEFAULT 0,
  "attempts" INTEGER NOT NULL DEFAULT 0,
  "problem" TEXT,
  "stuck" BOOLEAN NOT NULL DEFAULT false,
  "judgedMs" DOUBLE PRECISION NOT NULL DEFAULT 0,
  "changedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT now()
);
CREATE INDEX ON "Friendly" ("status", "purpose");
CREATE INDEX ON "Friendly" ("teamId", "purpose", "id");
CREATE INDEX ON "Friendly" ("submissionId");
