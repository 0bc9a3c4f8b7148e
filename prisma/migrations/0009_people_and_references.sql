CREATE TABLE "Member" (
  "id" SERIAL PRIMARY KEY,
  "teamId" INTEGER NOT NULL REFERENCES "Team",
  "name" TEXT NOT NULL,
  "email" TEXT NOT NULL
);
CREATE INDEX ON "Member" ("teamId");

CREATE TABLE "Announcement" (
  "id" SERIAL PRIMARY KEY,
  "contestId" INTEGER NOT NULL REFERENCES "Contest",
  "text" TEXT NOT NULL,
  "at" TIMESTAMP(3) NOT NULL DEFAULT (now() AT TIME ZONE 'UTC')
);

ALTER TABLE "Team" ADD "isReference" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Contest" ADD "opensAt" TIMESTAMP(3);
ALTER TABLE "OrganizerToken" ADD "id" SERIAL UNIQUE, ADD "name" TEXT;

-- Without it, deleting a contest would read every participant once for each upload.
CREATE INDEX ON "Participant" ("submissionId");
