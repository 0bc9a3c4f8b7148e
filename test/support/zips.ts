import { zipSync } from 'fflate';

/** From each path to its text or its bytes. */
export const zipOf = (files) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)]))),
  );
