-- A try may be in any language, or be a zip.
ALTER TABLE "Task" ADD COLUMN "draftExtension" TEXT NOT NULL DEFAULT '.ts';

-- Until now every upload was read as TypeScript, whatever its name. Those that play must still be.
UPDATE "Submission" SET "fileName" = "fileName" || '.ts' WHERE status <> 'rejected' AND "fileName" ~* '\.(py|zip)$';
