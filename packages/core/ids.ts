/** A number of one kind. Any plain number fits it, such as a row's id, and a number of another kind does not. */
type NumberOf<Kind extends string> = number & { readonly kind?: Kind };

export type TeamId = NumberOf<'team'>;
export type ParticipantId = NumberOf<'participant'>;
/** The place of an entry in its tournament's list, from 0. Formats and cross-tables know entries only by this. */
export type EntryIndex = NumberOf<'entry'>;

/** For a key that must be there. A miss is our own fault, and must not go on as `undefined` or `NaN`. */
export function lookUp<Key, Value>(map: ReadonlyMap<Key, Value>, key: Key): Value {
  const value = map.get(key);
  if (value === undefined) throw new Error(`Nothing is known under ${String(key)}`);
  return value;
}
