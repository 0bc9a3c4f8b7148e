const KNOWN_EXTENSION = /(\.d\.ts|\.([cm]?[jt]s|py|json|txt|csv|bin|wasm))$/i;

/** A file's new name. It keeps only an extension that means something, since any other may be a person's name. */
export function neutralName(path: string, stem: string, otherwise = ''): string {
  return stem + (KNOWN_EXTENSION.exec(path)?.[0] ?? otherwise);
}

const NAMES_LISTED = 5;

/** The first few of these paths, for a message. */
export function listed(paths: Iterable<string>): string {
  const all = [...paths].sort();
  return all.slice(0, NAMES_LISTED).join(', ') + (all.length > NAMES_LISTED ? ', …' : '');
}
