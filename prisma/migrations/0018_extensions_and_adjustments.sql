ALTER TABLE "Team" ADD "deadline" TIMESTAMP(3);
ALTER TABLE "Tournament" ADD "extensions" JSONB NOT NULL DEFAULT '{}';

CREATE TABLE "Adjustment" (
  "id" SERIAL PRIMARY KEY,
  "teamId" INTEGER NOT NULL REFERENCES "Team",
  "points" DOUBLE PRECISION NOT NULL,
  "reason" TEXT NOT NULL,
  "at" TIMESTAMP(3) NOT NULL DEFAULT (now() AT TIME ZONE 'UTC')
);
CREATE INDEX ON "Adjustment" ("teamId");
