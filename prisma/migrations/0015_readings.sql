-- What a limited process made of an upload. An upload that is already stored gets its row when it is next read.
CREATE TABLE "Reading" (
  "submissionId" INTEGER PRIMARY KEY REFERENCES "Submission" (id) ON DELETE CASCADE ON UPDATE CASCADE,
  project BYTEA,
  fingerprint TEXT
);
