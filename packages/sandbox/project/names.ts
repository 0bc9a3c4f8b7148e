const KNOWN_EXTENSION = /(\.d\.ts|\.([cm]?[jt]s|py|json|txt|csv|bin|wasm))$/i;

/** A file's new name. It keeps only an extension that means something, since any other may be a person's name. */
export function neutralName(path: string, stem: string): string {
  return stem + (KNOWN_EXTENSION.exec(path)?.[0] ?? '');
}
