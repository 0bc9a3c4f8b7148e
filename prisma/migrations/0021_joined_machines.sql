-- A machine joins with a link, and each tournament's match notes who played it.
CREATE TABLE "WorkerLink" (
  id SERIAL PRIMARY KEY,
  name TEXT NOT NULL,
  hash TEXT NOT NULL UNIQUE,
  "createdAt" TIMESTAMP(3) NOT NULL DEFAULT (now() AT TIME ZONE 'UTC'),
  "endedAt" TIMESTAMP(3)
);

ALTER TABLE "Worker" ADD "linkId" INTEGER, ADD wall TEXT, ADD speed DOUBLE PRECISION;

ALTER TABLE "Match" ADD worker TEXT, ADD "workerLinkId" INTEGER;

-- It is partial, so that it costs nothing where no machine has joined.
CREATE INDEX ON "Match" ("workerLinkId", "seriesId") WHERE "workerLinkId" IS NOT NULL;
