import { type ReactNode, useRef, useState } from 'react';
import { LANGUAGES } from '#core/languages.ts';
import { t } from '../language/language.ts';
import { ConfirmButton } from '../parts/Confirm.tsx';
import { CodeEditor } from './CodeEditor.tsx';
import {
  addFile,
  changeFile,
  chooseEntry,
  type DraftFile,
  forgetFile,
  newId,
  removeFile,
  writtenIn,
} from './draft.ts';
import type { Editing } from './editing.ts';
import { FileList } from './FileList.tsx';
import { canPlay } from './file-names.ts';
import { NameButton } from './NameButton.tsx';

/** The draft's files, and the editor on one of them. A draft of one file shows no list. */
export function Files({ editing }: { editing: Editing }): ReactNode {
  const { draft, change } = editing;
  const [entry] = draft.files;
  const [shownId, show] = useState(entry.id);
  const file = draft.files.find(({ id }) => id === shownId) ?? entry;
  const isProject = draft.files.length > 1;
  const actions = useRef<HTMLDivElement>(null);

  function add(added: DraftFile): void {
    void change((draft) => addFile(draft, added));
    show(added.id);
  }
  /** For a button that is about to go, which would leave the keyboard at the top of the page. */
  function thenFocus(make: Parameters<typeof change>[0]): void {
    void change(make);
    requestAnimationFrame(() => actions.current?.querySelector('button')?.focus());
  }
  const example = t('For example {file}, or {inFolder} in a folder.', {
    file: `search${LANGUAGES[writtenIn(draft)].extension}`,
    inFolder: 'data/book.json',
  });

  return (
    <>
      {isProject && <FileList files={draft.files} shownId={file.id} onShow={show} />}
      {draft.isEntryGuessed && (
        <p className="notice gold" role="status">
          {t('This zip did not make plain which file plays. It will be {file}, unless you choose another.', {
            file: entry.path,
          })}
        </p>
      )}
      <div className="row end file-actions" ref={actions}>
        <NameButton
          label={t('Add a file')}
          verb={t('Add it')}
          hint={example}
          draft={draft}
          onName={(path) => add({ id: newId(), path, content: '' })}
        />
        {isProject && (
          <NameButton
            label={t('Rename the file')}
            verb={t('Rename it')}
            hint={
              file === entry
                ? t('It stays the file that plays. Imports keep the names that you typed in them.')
                : t('Imports keep the names that you typed in them.')
            }
            draft={draft}
            file={file}
            onName={(path) => change((draft) => changeFile(draft, file.id, { path }))}
          />
        )}
        {file !== entry && (
          <button
            type="button"
            className="small"
            onClick={() => thenFocus((draft) => removeFile(draft, file))}
          >
            {t('Remove the file')}
          </button>
        )}
        {file !== entry && canPlay(file.path) && (
          <ConfirmButton
            label={t('Make it play')}
            className="small"
            verb={t('Make it play')}
            onConfirm={() => thenFocus((draft) => chooseEntry(draft, file))}
          >
            <p>
              {t('The judge will call {file}, and no longer {entry}.', {
                file: file.path,
                entry: entry.path,
              })}
            </p>
          </ConfirmButton>
        )}
      </div>
      {draft.removed.map((removed) => (
        <p key={removed.id} className="row hint removed">
          <span>{t('Removed: {file}', { file: removed.path })}</span>
          <NameButton
            label={t('Put it back')}
            verb={t('Put it back')}
            hint={example}
            draft={draft}
            file={removed}
            keepsName
            onName={(path) => {
              thenFocus((draft) => addFile(draft, { ...removed, path }));
              show(removed.id);
            }}
          />
          <ConfirmButton
            label={t('Discard')}
            className="small"
            title={t('Discard {file}?', { file: removed.path })}
            verb={t('Discard the file')}
            onConfirm={() => thenFocus((draft) => forgetFile(draft, removed))}
          >
            <p>{t('This cannot be undone.')}</p>
          </ConfirmButton>
        </p>
      ))}
      <CodeEditor editing={editing} file={file} />
    </>
  );
}
