-- Prisma reads and writes a time as a reading of the clock in UTC, and names no zone. In a column with
-- a zone, a server in Paris took "12:00" for 12:00 in Paris, so what it stored was two hours early.
-- A column with no zone holds the reading itself, whatever the server's zone is.
--
-- Changing the type gives the reading in this connection's zone, which is what Prisma wrote.
-- "finishedAt" and "seenAt" were written by the database, and so are true moments already.
ALTER TABLE "OrganizerToken"
  ALTER "createdAt" TYPE TIMESTAMP(3), ALTER "createdAt" SET DEFAULT (now() AT TIME ZONE 'UTC');
ALTER TABLE "Contest"
  ALTER "createdAt" TYPE TIMESTAMP(3), ALTER "createdAt" SET DEFAULT (now() AT TIME ZONE 'UTC'),
  ALTER "deadline" TYPE TIMESTAMP(3),
  ALTER "fridayAt" TYPE TIMESTAMP(3),
  ALTER "saturdayAt" TYPE TIMESTAMP(3);
ALTER TABLE "Team"
  ALTER "createdAt" TYPE TIMESTAMP(3), ALTER "createdAt" SET DEFAULT (now() AT TIME ZONE 'UTC'),
  ALTER "withdrawnAt" TYPE TIMESTAMP(3);
ALTER TABLE "Submission"
  ALTER "receivedAt" TYPE TIMESTAMP(3), ALTER "receivedAt" SET DEFAULT (now() AT TIME ZONE 'UTC');
ALTER TABLE "Tournament"
  ALTER "startedAt" TYPE TIMESTAMP(3), ALTER "startedAt" SET DEFAULT (now() AT TIME ZONE 'UTC'),
  ALTER "finishedAt" TYPE TIMESTAMP(3) USING "finishedAt" AT TIME ZONE 'UTC';
ALTER TABLE "Friendly"
  ALTER "changedAt" TYPE TIMESTAMP(3), ALTER "changedAt" SET DEFAULT (now() AT TIME ZONE 'UTC');
ALTER TABLE "Rejudge"
  ALTER "createdAt" TYPE TIMESTAMP(3), ALTER "createdAt" SET DEFAULT (now() AT TIME ZONE 'UTC');
ALTER TABLE "AuditEntry"
  ALTER "at" TYPE TIMESTAMP(3), ALTER "at" SET DEFAULT (now() AT TIME ZONE 'UTC');
ALTER TABLE "Worker"
  ALTER "seenAt" TYPE TIMESTAMP(3) USING "seenAt" AT TIME ZONE 'UTC',
  ALTER "seenAt" SET DEFAULT (now() AT TIME ZONE 'UTC');
