import { useRef, useSyncExternalStore } from 'react';
import { latestOf, type Version } from '../contest/versions.ts';
import { type Aside, type Draft, type Drafts, hasSameFiles, newestKnown, replaceDraft } from './draft.ts';
import type { Kept, StoredDrafts } from './stored-drafts.ts';

export type Step = 'undo' | 'redo';

/** A team's drafts, and all that the editor's parts can do with them. */
export interface Editing extends Drafts, Omit<Kept, 'drafts'> {
  readonly basedOn: number;
  /** A teammate's upload that submitting the draft would replace. */
  readonly unseen: Version | undefined;
  /** The draft as it is at this moment, which may be keys ahead of the page. */
  latest(): Draft;
  change(make: (draft: Draft) => Draft): Promise<void>;
  /** Opens another draft, and puts the present one aside. */
  replace(next: Draft): void;
  /** Undoes or redoes a replacement, if nothing has changed since. */
  stepOver(step: Step): boolean;
  discard(aside: Aside): void;
}

/** `first` is shown while the browser has no draft. */
export function useEditing(stored: StoredDrafts, first: Draft, versions: readonly Version[]): Editing {
  const { drafts, ...kept } = useSyncExternalStore(stored.subscribe, () => stored.kept);
  const read = (): Drafts => stored.kept.drafts ?? { draft: first, aside: [] };
  const replaced = useRef<{ step: Step; from: Draft; to: Draft }>(null);
  function replace(next: Draft, step: Step = 'undo'): void {
    replaced.current = { step, from: next, to: read().draft };
    void stored.keep(replaceDraft(read(), next, Date.now()));
  }

  const { draft, aside } = drafts ?? { draft: first, aside: [] };
  const basedOn = newestKnown(draft, versions);
  const newest = latestOf(versions);
  return {
    ...kept,
    draft,
    aside,
    basedOn,
    unseen: newest !== undefined && newest.id > basedOn ? newest : undefined,
    latest: () => read().draft,
    change: (make) => stored.keep({ ...read(), draft: make(read().draft) }),
    replace: (next) => replace(next),
    stepOver(step) {
      const { draft, aside } = read();
      const last = replaced.current;
      if (last?.step !== step || !hasSameFiles(last.from, draft)) return false;
      const next = aside.find((each) => hasSameFiles(each, last.to));
      if (next !== undefined) replace(next, step === 'undo' ? 'redo' : 'undo');
      return next !== undefined;
    },
    discard({ files: [{ id }] }) {
      void stored.keep({ ...read(), aside: read().aside.filter(({ files }) => files[0].id !== id) });
    },
  };
}
