/** A Map, a WeakMap or an LRUCache. */
type Cache<Key, Value> = Pick<Map<Key, Value>, 'get' | 'delete'> & { set(key: Key, value: Value): unknown };

/** Gives what `make` gave for this key, even while that is still being made. A failure is not kept. */
export function remember<Key, Value>(
  cache: Cache<Key, Promise<Value>>,
  key: Key,
  make: () => Promise<Value>,
): Promise<Value> {
  const known = cache.get(key);
  if (known !== undefined) return known;
  const made = make();
  cache.set(key, made);
  made.catch(() => cache.delete(key));
  return made;
}
