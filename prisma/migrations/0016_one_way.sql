ALTER TABLE "Draw" RENAME TO "Batch";
ALTER TABLE "Batch" RENAME CONSTRAINT "Draw_pkey" TO "Batch_pkey";
ALTER TABLE "Batch" RENAME CONSTRAINT "Draw_seriesId_fkey" TO "Batch_seriesId_fkey";
ALTER TABLE "Series" RENAME "lentMs" TO "requestsMs";
ALTER TABLE "Series" DROP "mayGrow";

-- A stage's `pairedOpenings` counted only where it differed from both its contest and its own `openings`.
UPDATE "Stage" stage SET settings = stage.settings || jsonb_build_object('openings',
    CASE WHEN (stage.settings -> 'pairedOpenings')::boolean THEN 'paired' ELSE 'none' END)
  FROM "Contest" c
  WHERE c.id = stage."contestId"
    AND (stage.settings -> 'pairedOpenings')::boolean <> (c.settings ->> 'openings' = 'paired')
    AND (stage.settings -> 'pairedOpenings')::boolean <> (coalesce(stage.settings ->> 'openings', c.settings ->> 'openings') = 'paired');
UPDATE "Stage" SET settings = settings - 'pairedOpenings';
UPDATE "Stage" SET skipped = 'sealed.start' WHERE skipped = 'sealed.stage';

-- Earlier checks are taken to have had the contest's present time for a decision. Only the forecast reads it.
ALTER TABLE "Submission" ADD "budgetMs" DOUBLE PRECISION;
UPDATE "Submission" upload SET "budgetMs" = greatest(upload."decisionMs", coalesce(
    CASE WHEN upload."fileName" ILIKE '%.py' THEN c.settings #>> '{languageMoveMs,python}' ELSE c.settings #>> '{languageMoveMs,typescript}' END,
    c.settings ->> 'moveMs')::float8)
  FROM "Team" team JOIN "Contest" c ON c.id = team."contestId"
  WHERE team.id = upload."teamId" AND upload."decisionMs" IS NOT NULL;
