-- Stages: the two days were an enum, and columns of the contest.
CREATE TABLE "Stage" (
  "id" SERIAL PRIMARY KEY,
  "contestId" INTEGER NOT NULL REFERENCES "Contest",
  "key" TEXT NOT NULL,
  "name" TEXT NOT NULL,
  "format" TEXT NOT NULL,
  "weight" DOUBLE PRECISION NOT NULL,
  "sealed" BOOLEAN NOT NULL DEFAULT false,
  "startsAt" TIMESTAMP(3),
  "fired" BOOLEAN NOT NULL DEFAULT false,
  "skipped" TEXT,
  UNIQUE ("contestId", "key")
);
INSERT INTO "Stage" ("contestId", key, name, format, weight, sealed, "startsAt", fired, skipped)
SELECT id, 'friday', 'Friday', 'round-robin', 0, false, "fridayAt", "fridayFired", "fridaySkipped" FROM "Contest"
UNION ALL
SELECT id, 'saturday', 'Saturday', 'round-robin', 1, sealed, "saturdayAt", "saturdayFired", "saturdaySkipped" FROM "Contest"
ORDER BY 1, 2;
ALTER TABLE "Contest" DROP "sealed", DROP "fridayAt", DROP "fridayFired", DROP "fridaySkipped",
  DROP "saturdayAt", DROP "saturdayFired", DROP "saturdaySkipped";

-- Series. Each "origin" names what a new row was made from, and is dropped at the end.
CREATE TYPE "SeriesKind" AS ENUM ('tournament', 'rejudge', 'ladder', 'comparison');
ALTER TYPE "TournamentStatus" RENAME TO "SeriesStatus";
CREATE TABLE "Series" (
  "id" SERIAL PRIMARY KEY,
  "contestId" INTEGER NOT NULL REFERENCES "Contest",
  "kind" "SeriesKind" NOT NULL,
  "status" "SeriesStatus" NOT NULL DEFAULT 'running',
  "gameVersion" INTEGER NOT NULL,
  "settings" JSONB NOT NULL,
  "matchesTotal" INTEGER NOT NULL DEFAULT 0,
  "matchesDone" INTEGER NOT NULL DEFAULT 0,
  "judgedMs" DOUBLE PRECISION NOT NULL DEFAULT 0,
  "lentMs" DOUBLE PRECISION NOT NULL DEFAULT 0,
  "reason" TEXT,
  "startedAt" TIMESTAMP(3) NOT NULL DEFAULT (now() AT TIME ZONE 'UTC'),
  "finishedAt" TIMESTAMP(3),
  "origin" TEXT UNIQUE
);
CREATE INDEX ON "Series" ("kind", "status");

-- A tournament's series takes its id, so that its matches and entries already point to it.
INSERT INTO "Series" (id, "contestId", kind, status, "gameVersion", settings, "matchesTotal", "matchesDone",
  "judgedMs", "lentMs", reason, "startedAt", "finishedAt")
SELECT id, "contestId", 'tournament', status, "gameVersion", settings, "matchesTotal", "matchesDone",
  "judgedMs", "lentMs", reason, "startedAt", "finishedAt"
FROM "Tournament";
SELECT setval(pg_get_serial_sequence('"Series"', 'id'), coalesce(max(id), 0) + 1, false) FROM "Series";

INSERT INTO "Series" (origin, "contestId", kind, status, "gameVersion", settings, "matchesTotal", "matchesDone", "startedAt")
SELECT 'rejudge ' || r.id, t."contestId", 'rejudge',
  CASE WHEN r.status = 'discarded' THEN 'cancelled' WHEN copies.done = copies.total THEN 'finished' ELSE 'running' END::"SeriesStatus",
  t."gameVersion", t.settings, copies.total, copies.done, r."createdAt"
FROM "Rejudge" r JOIN "Tournament" t ON t.id = r."tournamentId",
  LATERAL (SELECT count(*) AS total, count(*) FILTER (WHERE finished) AS done FROM "Match" WHERE "rejudgeId" = r.id) copies;
ALTER TABLE "Rejudge" ADD "seriesId" INTEGER UNIQUE REFERENCES "Series";
UPDATE "Rejudge" r SET "seriesId" = s.id FROM "Series" s WHERE s.origin = 'rejudge ' || r.id;
ALTER TABLE "Rejudge" ALTER "seriesId" SET NOT NULL;

ALTER TABLE "Tournament" ADD "stageId" INTEGER REFERENCES "Stage", ADD "seriesId" INTEGER UNIQUE REFERENCES "Series";
UPDATE "Tournament" t SET "seriesId" = t.id, "stageId" = stage.id
FROM "Stage" stage WHERE stage."contestId" = t."contestId" AND stage.key = t.kind::text;
ALTER TABLE "Tournament" ALTER "stageId" SET NOT NULL, ALTER "seriesId" SET NOT NULL,
  DROP "kind", DROP "status", DROP "gameVersion", DROP "settings", DROP "matchesTotal", DROP "matchesDone",
  DROP "judgedMs", DROP "lentMs", DROP "reason", DROP "startedAt", DROP "finishedAt";
DROP TYPE "TournamentKind";

-- The friendlies of one origin share their participants. Practice that was retired belongs to no series.
ALTER TABLE "Friendly" ADD "origin" TEXT;
UPDATE "Friendly" f SET origin = CASE
    WHEN purpose = 'comparison' THEN 'comparison ' || "submissionId"
    WHEN purpose IN ('house', 'ladder') AND NOT retired THEN 'ladder ' || team."contestId"
    ELSE 'friendly ' || f.id END
FROM "Team" team WHERE team.id = f."teamId";
INSERT INTO "Series" (origin, "contestId", kind, "gameVersion", settings)
SELECT origin, c.id, split_part(origin, ' ', 1)::"SeriesKind", c."gameVersion", c.settings
FROM (
  SELECT origin, "teamId" FROM "Friendly" WHERE origin NOT LIKE 'friendly %'
  UNION SELECT 'ladder ' || team."contestId", team.id FROM "Submission" s JOIN "Team" team ON team.id = s."teamId" WHERE s.practiced
) practice JOIN "Team" team ON team.id = practice."teamId" JOIN "Contest" c ON c.id = team."contestId"
GROUP BY origin, c.id;

-- Participants: a tournament's entries keep their ids, which archives name.
CREATE TYPE "ParticipantKind" AS ENUM ('upload', 'draft', 'human', 'house');
ALTER TABLE "Entry" RENAME TO "Participant";
ALTER SEQUENCE "Entry_id_seq" RENAME TO "Participant_id_seq";
ALTER TABLE "Participant" ADD "kind" "ParticipantKind", ADD "seriesId" INTEGER REFERENCES "Series", ADD "house" TEXT,
  ADD "origin" TEXT UNIQUE, ALTER "teamId" DROP NOT NULL, ALTER "submissionId" DROP NOT NULL;
UPDATE "Participant" SET kind = 'upload', "seriesId" = "tournamentId";
ALTER TABLE "Participant" ALTER "kind" SET NOT NULL, DROP "tournamentId";
CREATE INDEX ON "Participant" ("seriesId");
CREATE INDEX ON "Participant" ("teamId");

INSERT INTO "Participant" (origin, "seriesId", kind, "teamId", "submissionId", house)
SELECT concat_ws(' ', seat.origin, seat."submissionId", ':' || seat.house), s.id, seat.kind::"ParticipantKind",
  seat."teamId", seat."submissionId", seat.house
FROM (
  SELECT origin, CASE WHEN "submissionId" IS NOT NULL THEN 'upload' WHEN purpose = 'try' THEN 'draft' ELSE 'human' END AS kind,
    "teamId", "submissionId", NULL AS house
  FROM "Friendly"
  UNION SELECT origin, 'upload', rival."teamId", rival.id, NULL FROM "Friendly" JOIN "Submission" rival ON rival.id = "rivalId"
  UNION SELECT origin, 'house', NULL, NULL, coalesce(house, '') FROM "Friendly" WHERE "rivalId" IS NULL
  -- A team is on the ladder even if none of its matches is left.
  UNION SELECT 'ladder ' || team."contestId", 'upload', team.id, max(s.id), NULL
  FROM "Submission" s JOIN "Team" team ON team.id = s."teamId" WHERE s.practiced AND team."withdrawnAt" IS NULL GROUP BY team.id
) seat LEFT JOIN "Series" s ON s.origin = seat.origin;

-- Tasks. One of a friendly takes the friendly's id, by which organizers retry it.
CREATE TYPE "TaskKind" AS ENUM ('check', 'request', 'match', 'practice');
CREATE TABLE "Task" (
  "id" SERIAL PRIMARY KEY,
  "kind" "TaskKind" NOT NULL,
  "submissionId" INTEGER REFERENCES "Submission" ON DELETE CASCADE,
  "matchId" INTEGER UNIQUE,
  "priority" INTEGER NOT NULL,
  "contestId" INTEGER NOT NULL,
  "seriesId" INTEGER,
  "teamId" INTEGER,
  "draft" BYTEA,
  "attempts" INTEGER NOT NULL DEFAULT 0,
  "problem" TEXT,
  "stuck" BOOLEAN NOT NULL DEFAULT false,
  "createdAt" TIMESTAMP(3) NOT NULL DEFAULT (now() AT TIME ZONE 'UTC')
);
SELECT setval(pg_get_serial_sequence('"Task"', 'id'), coalesce(max(id), 0) + 1, false) FROM "Friendly";

INSERT INTO "Task" (kind, "submissionId", priority, "contestId", "teamId", attempts, problem, stuck, "createdAt")
SELECT 'check', s.id, 1, team."contestId", team.id, attempts, problem, stuck, "receivedAt"
FROM "Submission" s JOIN "Team" team ON team.id = s."teamId" WHERE status = 'checking' ORDER BY s.id;
ALTER TABLE "Submission" DROP "attempts", DROP "problem", DROP "stuck";
DROP INDEX "Submission_status_idx";

INSERT INTO "Task" (kind, "matchId", priority, "contestId", "seriesId", attempts, problem, stuck)
SELECT 'match', m.id, CASE WHEN stage.weight > 0 THEN 2 ELSE 3 END, s."contestId", s.id, attempts, problem, stuck
FROM "Match" m JOIN "Tournament" t ON t.id = m."tournamentId" JOIN "Stage" stage ON stage.id = t."stageId"
  LEFT JOIN "Rejudge" r ON r.id = m."rejudgeId" JOIN "Series" s ON s.id = coalesce(r."seriesId", t.id)
WHERE NOT m.finished AND s.status IN ('running', 'paused') ORDER BY m.id;

-- Matches. Their rows are written once, and their indexes are built afterwards.
ALTER TYPE "FriendlyStatus" RENAME TO "MatchStatus";
ALTER TYPE "Purpose" RENAME TO "OldPurpose";
CREATE TYPE "Purpose" AS ENUM ('tournament', 'try', 'advice', 'human', 'comparison', 'house', 'ladder', 'check');
DROP INDEX "Match_tournamentId_finished_id_idx", "Match_rejudgeId_idx", "Match_firstId_secondId_movesHash_idx";
ALTER TABLE "Match" RENAME "playMs" TO "judgedMs";
ALTER TABLE "Match" DROP CONSTRAINT "Match_tournamentId_finishOrder_key",
  DROP "attempts", DROP "problem", DROP "stuck", ALTER "seed" DROP NOT NULL,
  ADD "purpose" "Purpose" NOT NULL DEFAULT 'tournament',
  ADD "status" "MatchStatus" NOT NULL DEFAULT 'waiting',
  ADD "seriesId" INTEGER,
  ADD "seats" INTEGER[],
  ADD "key" TEXT,
  ADD "ownerId" INTEGER,
  ADD "message" TEXT NOT NULL DEFAULT '',
  ADD "forgotten" INTEGER NOT NULL DEFAULT 0,
  ADD "changedAt" TIMESTAMP(3) NOT NULL DEFAULT (now() AT TIME ZONE 'UTC');
UPDATE "Match" SET seats = ARRAY["firstId", "secondId"], "judgedMs" = "judgedMs" + coalesce("setupMs", 0),
  status = CASE WHEN finished THEN 'finished' ELSE 'waiting' END::"MatchStatus",
  "seriesId" = CASE WHEN "rejudgeId" IS NULL THEN "tournamentId" ELSE (SELECT "seriesId" FROM "Rejudge" WHERE id = "rejudgeId") END;
ALTER TABLE "Match" ALTER "seats" SET NOT NULL,
  DROP "tournamentId", DROP "rejudgeId", DROP "firstId", DROP "secondId", DROP "finished";

INSERT INTO "Match" (purpose, status, "seriesId", seats, key, "ownerId", record, winner, reason, message, forgotten,
  "judgedMs", "changedAt")
SELECT f.purpose::text::"Purpose", f.status, own."seriesId",
  CASE f.seat WHEN 0 THEN ARRAY[own.id, opponent.id] ELSE ARRAY[opponent.id, own.id] END,
  f.key, own.id, f.record, f.winner, f.reason, f.message, f.forgotten, nullif(f."judgedMs", 0), f."changedAt"
FROM "Friendly" f
  JOIN "Participant" own ON own.origin = concat_ws(' ', f.origin, f."submissionId")
  JOIN "Participant" opponent ON opponent.origin = concat_ws(' ', f.origin, coalesce(f."rivalId"::text, ':' || coalesce(f.house, '')))
ORDER BY f.id;

-- Most matches are a tournament's, and have none of these three.
CREATE UNIQUE INDEX ON "Match" ("key") WHERE "key" IS NOT NULL;
CREATE INDEX ON "Match" ("ownerId") WHERE "ownerId" IS NOT NULL;
CREATE INDEX ON "Match" ("originalId") WHERE "originalId" IS NOT NULL;
CREATE INDEX ON "Match" ("seats", "movesHash") WHERE "movesHash" IS NOT NULL;
ALTER TABLE "Match" ADD UNIQUE ("seriesId", "finishOrder"),
  ADD FOREIGN KEY ("seriesId") REFERENCES "Series", ADD FOREIGN KEY ("ownerId") REFERENCES "Participant";

INSERT INTO "Task" (id, kind, "matchId", priority, "contestId", "seriesId", "teamId", draft, attempts, problem, stuck, "createdAt")
SELECT f.id, CASE WHEN m."seriesId" IS NULL THEN 'request' ELSE 'practice' END::"TaskKind", m.id,
  CASE WHEN m."seriesId" IS NULL THEN 1 ELSE 4 END, team."contestId", m."seriesId", team.id,
  draft, attempts, problem, stuck, f."changedAt"
FROM "Friendly" f JOIN "Match" m ON m.key = f.key JOIN "Team" team ON team.id = f."teamId" WHERE f.status = 'waiting';
CREATE UNIQUE INDEX ON "Task" ("submissionId") WHERE "submissionId" IS NOT NULL;
CREATE INDEX ON "Task" ("kind", "seriesId", "id");
ALTER TABLE "Task" ADD FOREIGN KEY ("matchId") REFERENCES "Match" ON DELETE CASCADE;

-- The server's own sentences are stored as the keys of their messages.
UPDATE "Series" SET reason = CASE reason
    WHEN 'A tournament needs at least two teams with an accepted strategy, and there is none.' THEN 'too-few-entries.none'
    WHEN 'A tournament needs at least two teams with an accepted strategy, and there is only one.' THEN 'too-few-entries.one'
    WHEN 'An organizer cancelled it.' THEN 'cancelled.by-hand'
    WHEN 'The server was started without its game.' THEN 'cancelled.no-game'
    ELSE reason END
WHERE reason IS NOT NULL;
UPDATE "Stage" SET skipped = CASE WHEN skipped LIKE 'A Friday would%' THEN 'sealed.start' ELSE 'under-way' END WHERE skipped IS NOT NULL;
UPDATE "Match" SET message = 'rules-changed' WHERE key IS NOT NULL AND message LIKE 'The rules of the game have changed since%';

DROP TABLE "Friendly";
DROP TYPE "OldPurpose";
ALTER TABLE "Series" DROP "origin";
ALTER TABLE "Participant" DROP "origin";
ANALYZE "Match", "Participant", "Series", "Task";
