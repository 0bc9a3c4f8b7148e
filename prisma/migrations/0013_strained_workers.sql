-- A worker says how many cores it has, and how much longer its decisions take than their CPU time.
ALTER TABLE "Worker" ADD COLUMN cores INTEGER, ADD COLUMN slowdown DOUBLE PRECISION;
