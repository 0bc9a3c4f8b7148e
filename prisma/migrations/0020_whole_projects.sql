-- A project is now all of its zip, in another stored form. Each zip is opened again when it is next needed.
DELETE FROM "Reading";

-- The check of a zip notes which file plays, and which were not used.
ALTER TABLE "Submission" ADD contents JSONB;
