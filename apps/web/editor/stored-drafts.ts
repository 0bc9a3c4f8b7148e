// How the browser keeps drafts. A team's are one JSON text in localStorage, which is written at once, so that closing
// the page loses no key. What is large or binary goes on a shelf in IndexedDB, and the JSON has its number there.
import { delMany, get, getMany, set, setMany } from 'idb-keyval';
import { store } from '../parts/stored.ts';
import { type Content, type Drafts, newId } from './draft.ts';
import { database, otherTabs, teams } from './draft-storage.ts';
import { forgetReleased, type Owner, withReleased } from './released-drafts.ts';

/** The most text that is written again at each key. */
const INLINE_CHARACTERS = 200_000;
/** It stands in localStorage for a JSON text that did not fit there, and is in IndexedDB. */
const ELSEWHERE = '';

export interface Kept {
  /** There are none until something is changed. */
  readonly drafts: Drafts | null;
  /** If the browser has no room for them, they last as long as the tab. */
  readonly isSaved: boolean;
  /** The browser has emptied its shelf, so the files that were there are now empty. */
  readonly hasLostFiles?: boolean;
}

export class StoredDrafts {
  kept: Kept = { drafts: null, isSaved: true };
  readonly #key: string;
  readonly #listeners = new Set<() => void>();
  #shelf = new Map<Content, number>();
  /** It counts the changes, so that a slow reading or writing can tell that it is out of date. */
  #turn = 0;
  #saving: Promise<void> | null = null;

  constructor(key: string) {
    this.#key = key;
    // Closing the page would cut short a writing to IndexedDB, or lose what had no room.
    addEventListener('beforeunload', (event) => {
      if (this.#saving === null && this.kept.isSaved) return;
      event.preventDefault();
      // Chrome before 119 asks only for this.
      event.returnValue = true;
    });
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** Gives them with those of an older release, and stores nothing. */
  async read(owner: Owner): Promise<Drafts | null> {
    if (this.kept.drafts === null) {
      const name = `${this.#key} project`;
      const local = localStorage.getItem(name);
      // A browser may have no IndexedDB, and then has put nothing there.
      const json =
        local ||
        (await get<string>(name, database).catch((error) => (local === null ? null : Promise.reject(error))));
      if (json) await this.take(json);
    }
    return withReleased(this.#key, this.kept.drafts, owner);
  }

  async open(owner: Owner): Promise<void> {
    const drafts = await this.read(owner);
    if (drafts === null || drafts === this.kept.drafts) return;
    await this.keep(drafts);
    if (this.kept.isSaved) forgetReleased(this.#key);
  }

  /** The page has them at once. The promise ends when the browser has them too, or has refused them. */
  keep(drafts: Drafts): Promise<void> {
    this.#turn++;
    this.#show({ ...this.kept, drafts });
    this.#saving ??= this.#save();
    return this.#saving;
  }

  forget(): void {
    this.#turn++;
    this.#shelf = new Map();
    this.kept = { drafts: null, isSaved: true };
  }

  #show(kept: Kept): void {
    this.kept = kept;
    for (const listener of this.#listeners) listener();
  }

  /** Reads what is stored. It `isNews` if another tab has just written it. */
  async take(json: string, { isNews = false } = {}): Promise<void> {
    const turn = ++this.#turn;
    const numbers = new Set(contentsIn(JSON.parse(json)).filter((each) => typeof each === 'number'));
    // The other tab has cleared the shelf of all else.
    for (const [content, number] of this.#shelf) if (!numbers.has(number)) this.#shelf.delete(content);
    const contents = new Map(Array.from(this.#shelf, ([content, number]) => [number, content]));
    const wanted = [...numbers].filter((number) => !contents.has(number));
    const found = wanted.length > 0 ? await getMany<Content | undefined>(wanted, database) : [];
    if (turn !== this.#turn || this.#saving !== null) return;
    for (const [at, content] of found.entries()) {
      if (content === undefined) continue;
      contents.set(wanted[at], content);
      this.#shelf.set(content, wanted[at]);
    }
    const isWhole = !found.includes(undefined);
    // The other tab has changed that file again, and another message follows.
    if (!isWhole && isNews) return;
    const drafts = JSON.parse(json, (name, value) =>
      name === 'content' && typeof value === 'number' ? (contents.get(value) ?? '') : value,
    );
    this.#show({ drafts, isSaved: true, hasLostFiles: !isWhole });
  }

  async #save(): Promise<void> {
    for (let turn = -1; turn !== this.#turn && this.kept.drafts !== null; ) {
      turn = this.#turn;
      const isSaved = await this.#write(this.kept.drafts).then(
        () => true,
        () => false,
      );
      if (isSaved !== this.kept.isSaved) this.#show({ ...this.kept, isSaved });
    }
    this.#saving = null;
  }

  async #write(drafts: Drafts): Promise<void> {
    const shelf = this.#shelf;
    const contents = new Set(contentsIn(drafts) as Content[]);
    const fresh = [...contents].filter((content) => !shelf.has(content));
    const texts = fresh.filter((content) => typeof content === 'string');
    const isSmall = texts.reduce((sum, { length }) => sum + length, 0) <= INLINE_CHARACTERS;
    const shelved = fresh
      .filter((content) => !isSmall || typeof content !== 'string')
      .map((content): [number, Content] => [newId(), content]);
    if (shelved.length > 0) await setMany(shelved, database);
    // They were erased meanwhile.
    if (shelf !== this.#shelf) return;
    for (const [number, content] of shelved) shelf.set(content, number);

    const name = `${this.#key} project`;
    const json = JSON.stringify(drafts, (field, value) =>
      field === 'content' ? (shelf.get(value) ?? value) : value,
    );
    if (!store(name, json)) {
      await set(name, json, database);
      if (shelf !== this.#shelf) return;
      store(name, ELSEWHERE);
    }
    otherTabs.postMessage({ key: this.#key, json });

    const unused = [...shelf].filter(([content]) => !contents.has(content));
    for (const [content] of unused) shelf.delete(content);
    if (unused.length > 0)
      await delMany(
        unused.map(([, number]) => number),
        database,
      );
  }
}

/** In the JSON, a content may be its number on the shelf. */
function contentsIn({ draft, aside }: Drafts): (Content | number)[] {
  return [draft, ...aside].flatMap(({ files, removed }) =>
    [...files, ...removed].map(({ content }) => content),
  );
}

export function storedDrafts(key: string): StoredDrafts {
  const stored = (teams.get(key) as StoredDrafts | undefined) ?? new StoredDrafts(key);
  teams.set(key, stored);
  return stored;
}
