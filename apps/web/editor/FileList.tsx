import { memo, type ReactNode, useEffect, useRef } from 'react';
import { locale, t } from '../language/language.ts';
import { Badge } from '../parts/parts.tsx';
import type { DraftFile } from './draft.ts';

interface Props {
  /** The first is the entry. */
  files: readonly DraftFile[];
  shownId: number;
  /** It must be the same function at each rendering. */
  onShow(id: number): void;
}

const { compare } = new Intl.Collator(locale, { numeric: true });

/** Radio buttons are one stop for Tab, however many files there are. */
function List({ files: [entry, ...others], shownId, onShow }: Props): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  // A file that was added or renamed may be far down the list. The page itself must not move.
  useEffect(() => {
    const label = box.current?.querySelector(':checked')?.parentElement;
    if (!box.current || !label) return;
    const { scrollTop, clientHeight } = box.current;
    box.current.scrollTop = Math.min(
      label.offsetTop,
      Math.max(scrollTop, label.offsetTop + label.offsetHeight - clientHeight),
    );
  });
  return (
    <div ref={box} className="files" role="radiogroup" aria-label={t('Files')}>
      {[entry, ...others.sort((one, other) => compare(one.path, other.path))].map(({ id, path }) => (
        <label key={id}>
          <input type="radio" name="file" checked={id === shownId} onChange={() => onShow(id)} />
          <span>
            <bdi>{path}</bdi> {id === entry.id && <Badge tone="good">{t('Plays')}</Badge>}
          </span>
        </label>
      ))}
    </div>
  );
}

/** A thousand names are not drawn again at each key. */
export const FileList = memo(
  List,
  (before, { files, shownId }) =>
    before.shownId === shownId &&
    before.files.length === files.length &&
    before.files.every(({ id, path }, at) => id === files[at].id && path === files[at].path),
);
