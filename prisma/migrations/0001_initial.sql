CREATE TYPE "SubmissionStatus" AS ENUM ('checking', 'accepted', 'rejected');
CREATE TYPE "TournamentKind" AS ENUM ('friday', 'saturday');
CREATE TYPE "TournamentStatus" AS ENUM ('preparing', 'running', 'paused', 'finished', 'cancelled');

CREATE TABLE "OrganizerToken" (
  "hash" TEXT PRIMARY KEY,
  "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT now()
);

CREATE TABLE "Contest" (
  "id" SERIAL PRIMARY KEY,
  "slug" TEXT NOT NULL UNIQUE,
  "name" TEXT NOT NULL,
  "game" TEXT NOT NULL,
  "gameVersion" INTEGER NOT NULL,
  "settings" JSONB NOT NULL,
  "registrationOpen" BOOLEAN NOT NULL DEFAULT true,
  "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT now()
);

CREATE TABLE "Team" (
  "id" SERIAL PRIMARY KEY,
  "contestId" INTEGER NOT NULL REFERENCES "Contest",
  "number" INTEGER NOT NULL,
  "name" TEXT NOT NULL,
  "nameKey" TEXT NOT NULL,
  "tokenHash" TEXT NOT NULL UNIQUE,
  "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT now(),
  UNIQUE ("contestId", "number"),
  UNIQUE ("contestId", "nameKey")
);

CREATE TABLE "Submission" (
  "id" SERIAL PRIMARY KEY,
  "teamId" INTEGER NOT NULL REFERENCES "Team",
  "fileName" TEXT NOT NULL,
  "source" BYTEA NOT NULL,
  "sha256" TEXT NOT NULL,
  "status" "SubmissionStatus" NOT NULL DEFAULT 'checking',
  "message" TEXT NOT NULL DEFAULT '',
  "attempts" INTEGER NOT NULL DEFAULT 0,
  "problem" TEXT,
  "stuck" BOOLEAN NOT NULL DEFAULT false,
  "receivedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT now()
);
CREATE INDEX ON "Submission" ("teamId", "id");
CREATE INDEX ON "Submission" ("status");

CREATE TABLE "Tournament" (
  "id" SERIAL PRIMARY KEY,
  "contestId" INTEGER NOT NULL REFERENCES "Contest",
  "kind" "TournamentKind" NOT NULL,
  "status" "TournamentStatus" NOT NULL DEFAULT 'preparing',
  "gameVersion" INTEGER NOT NULL,
  "settings" JSONB NOT NULL,
  "seed" INTEGER NOT NULL,
  "lastSubmissionId" INTEGER NOT NULL,
  "lastTeamId" INTEGER NOT NULL,
  "matchesTotal" INTEGER NOT NULL DEFAULT 0,
  "matchesDone" INTEGER NOT NULL DEFAULT 0,
  "reason" TEXT,
  "startedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT now(),
  "finishedAt" TIMESTAMPTZ(3)
);
CREATE INDEX ON "Tournament" ("contestId");

CREATE TABLE "Entry" (
  "id" SERIAL PRIMARY KEY,
  "tournamentId" INTEGER NOT NULL REFERENCES "Tournament",
  "teamId" INTEGER NOT NULL REFERENCES "Team",
  "submissionId" INTEGER NOT NULL REFERENCES "Submission",
  UNIQUE ("tournamentId", "teamId")
);

CREATE TABLE "Match" (
  "id" SERIAL PRIMARY KEY,
  "tournamentId" INTEGER NOT NULL REFERENCES "Tournament",
  "firstId" INTEGER NOT NULL REFERENCES "Entry",
  "secondId" INTEGER NOT NULL REFERENCES "Entry",
  "seed" INTEGER NOT NULL,
  "finished" BOOLEAN NOT NULL DEFAULT false,
  "attempts" INTEGER NOT NULL DEFAULT 0,
  "problem" TEXT,
  "stuck" BOOLEAN NOT NULL DEFAULT false,
  "finishOrder" INTEGER,
  "winner" INTEGER,
  "reason" TEXT,
  "record" TEXT,
  UNIQUE ("tournamentId", "finishOrder")
);
CREATE INDEX ON "Match" ("tournamentId", "finished", "id");
