-- A plain game's matches leave these empty.
ALTER TABLE "Match" ADD "secret" TEXT, ADD "ranks" INTEGER[] NOT NULL DEFAULT '{}', ADD "scores" DOUBLE PRECISION[] NOT NULL DEFAULT '{}';
ALTER TABLE "Tournament" ADD "secret" TEXT;

CREATE TABLE "GameVersion" (
  "game" TEXT NOT NULL,
  "version" INTEGER NOT NULL,
  "script" TEXT NOT NULL,
  "pictureScript" TEXT NOT NULL,
  PRIMARY KEY ("game", "version")
);
