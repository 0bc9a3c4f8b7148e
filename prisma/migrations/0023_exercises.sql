-- A team keeps a mistake as an exercise, and each of its uploads and tries answers it once.
CREATE TABLE "Exercise" (
  id SERIAL PRIMARY KEY,
  "teamId" INTEGER NOT NULL REFERENCES "Team" ON DELETE CASCADE,
  "positionHash" TEXT NOT NULL,
  content TEXT NOT NULL
);

CREATE UNIQUE INDEX ON "Exercise" ("teamId", "positionHash");

CREATE TABLE "Answer" (
  id SERIAL PRIMARY KEY,
  "exerciseId" INTEGER NOT NULL REFERENCES "Exercise" ON DELETE CASCADE,
  "submissionId" INTEGER REFERENCES "Submission" ON DELETE CASCADE,
  "matchId" INTEGER REFERENCES "Match" ON DELETE CASCADE,
  "isRight" BOOLEAN NOT NULL,
  move TEXT,
  fault TEXT,
  detail TEXT NOT NULL
);

CREATE UNIQUE INDEX ON "Answer" ("submissionId", "exerciseId");
CREATE UNIQUE INDEX ON "Answer" ("matchId", "exerciseId");
CREATE INDEX ON "Answer" ("exerciseId");
