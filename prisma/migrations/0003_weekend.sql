CREATE TYPE "RejudgeStatus" AS ENUM ('open', 'applied', 'discarded');

ALTER TABLE "Contest"
  ADD "timeZone" TEXT NOT NULL DEFAULT 'UTC',
  ADD "deadline" TIMESTAMPTZ(3),
  ADD "fridayAt" TIMESTAMPTZ(3),
  ADD "saturdayAt" TIMESTAMPTZ(3),
  ADD "fridayFired" BOOLEAN NOT NULL DEFAULT false,
  ADD "saturdayFired" BOOLEAN NOT NULL DEFAULT false,
  ADD "sealed" BOOLEAN NOT NULL DEFAULT false;
UPDATE "Contest" SET settings = '{"pairedOpenings": false, "pointsByRank": null}'::jsonb || settings;
UPDATE "Tournament" SET settings = '{"pairedOpenings": false, "pointsByRank": null}'::jsonb || settings;

ALTER TABLE "Team" ADD "withdrawnAt" TIMESTAMPTZ(3);

CREATE TABLE "Card" (
  "hash" TEXT PRIMARY KEY,
  "teamId" INTEGER NOT NULL REFERENCES "Team"
);

ALTER TABLE "Submission" ADD "decisionMs" DOUBLE PRECISION, ADD "turns" DOUBLE PRECISION;

ALTER TABLE "Friendly" ADD "retired" BOOLEAN NOT NULL DEFAULT false;

ALTER TABLE "Tournament"
  ADD "sealed" BOOLEAN NOT NULL DEFAULT false,
  ADD "revealed" INTEGER NOT NULL DEFAULT 0,
  ADD "revision" INTEGER NOT NULL DEFAULT 0;

CREATE TABLE "Rejudge" (
  "id" SERIAL PRIMARY KEY,
  "tournamentId" INTEGER NOT NULL REFERENCES "Tournament",
  "status" "RejudgeStatus" NOT NULL DEFAULT 'open',
  "subject" TEXT NOT NULL,
  "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT now()
);

ALTER TABLE "Match"
  ADD "opening" JSONB NOT NULL DEFAULT '[]',
  ADD "playMs" DOUBLE PRECISION,
  ADD "setupMs" DOUBLE PRECISION,
  ADD "rejudgeId" INTEGER REFERENCES "Rejudge",
  ADD "originalId" INTEGER REFERENCES "Match";
CREATE INDEX ON "Match" ("rejudgeId");

CREATE TABLE "AuditEntry" (
  "id" SERIAL PRIMARY KEY,
  "contestId" INTEGER REFERENCES "Contest",
  "action" TEXT NOT NULL,
  "subject" TEXT NOT NULL,
  "actor" TEXT NOT NULL,
  "at" TIMESTAMPTZ(3) NOT NULL DEFAULT now()
);

CREATE TABLE "Worker" (
  "name" TEXT PRIMARY KEY,
  "jobs" INTEGER NOT NULL,
  "busy" INTEGER NOT NULL,
  "judged" INTEGER NOT NULL,
  "seenAt" TIMESTAMPTZ(3) NOT NULL DEFAULT now()
);
