// The places that hold drafts. Every page loads this, since any page can sign out.
import { clear, createStore, keys } from 'idb-keyval';

const DRAFT_KEY = /^draft \S+ \d+/;

/** A team's drafts, as this tab holds them. */
interface Held {
  readonly kept: { readonly drafts: unknown };
  take(json: string, options: { isNews: boolean }): Promise<void>;
  forget(): void;
}

export const database = createStore('joute', 'drafts');
export const teams = new Map<string, Held>();
/** Other tabs follow, so that a stale one cannot overwrite a draft. `null` says that all was erased. */
export const otherTabs = new BroadcastChannel('drafts');
otherTabs.addEventListener('message', ({ data }: MessageEvent<{ key: string; json: string } | null>) => {
  if (data === null) forgetAll();
  else void teams.get(data.key)?.take(data.json, { isNews: true });
});

export function draftKey(slug: string, teamId: number): string {
  return `draft ${slug} ${teamId}`;
}

function keysAmong(names: readonly IDBValidKey[]): string[] {
  const inMemory = [...teams].filter(([, { kept }]) => kept.drafts !== null).map(([key]) => key);
  const all = [...names, ...Object.keys(localStorage), ...inMemory];
  return [...new Set(all.flatMap((name) => DRAFT_KEY.exec(String(name))?.[0] ?? []))].sort();
}

export const hasDrafts = (): boolean => keysAmong([]).length > 0;

/** The key of every team that has used this browser's editor. */
export const draftKeys = async (): Promise<string[]> => keysAmong(await keys(database).catch(() => []));

function forgetAll(): void {
  for (const each of teams.values()) each.forget();
}

export async function eraseDrafts(): Promise<void> {
  forgetAll();
  otherTabs.postMessage(null);
  for (const key of Object.keys(localStorage)) if (DRAFT_KEY.test(key)) localStorage.removeItem(key);
  if ((await keys(database).catch(() => [])).length > 0) await clear(database);
}
