-- An erasure also renames a reference that was made of a team's upload.
ALTER TABLE "Submission" ADD "isFromTeam" BOOLEAN NOT NULL DEFAULT false;

-- An entry's faults are found without reading its matches.
CREATE TABLE "Fault" (id SERIAL PRIMARY KEY, "matchId" INTEGER NOT NULL, "participantId" INTEGER NOT NULL);

-- In a plain game, which has no ranks, the only fault is the loser's.
INSERT INTO "Fault" ("matchId", "participantId")
SELECT id, seats[2 - winner] FROM "Match"
WHERE "seriesId" IS NOT NULL AND status = 'finished' AND cardinality(ranks) = 0 AND winner IS NOT NULL
  AND reason IN ('timeout', 'memory', 'crash', 'illegal-move');

-- Other records list their faults. They are read as text, since a log may hold what PostgreSQL's JSON refuses.
-- A log cannot pass for a fault, because its quotes are escaped.
INSERT INTO "Fault" ("matchId", "participantId")
SELECT id, seats[1 + found[1]::int]
FROM (SELECT id, seats, record FROM "Match"
  WHERE "seriesId" IS NOT NULL AND status = 'finished' AND cardinality(ranks) > 0 AND strpos(record, '"faults":[{') > 0) m,
  regexp_matches(record, '[{]"seat":([0-9]+),"decision":[0-9]+,"reason":"', 'g') AS found;

CREATE INDEX ON "Fault" ("participantId", "matchId");
CREATE INDEX ON "Fault" ("matchId");
ALTER TABLE "Fault" ADD FOREIGN KEY ("matchId") REFERENCES "Match" ON DELETE CASCADE;
