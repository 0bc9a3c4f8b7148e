import { type ReactNode, useId } from 'react';
import { t } from '../language/language.ts';

interface Props {
  title: string;
  /** The words on the button that goes ahead. */
  verb: string;
  children: ReactNode;
  onConfirm(): void;
  onClose(): void;
}

export function Confirm({ title, verb, children, onConfirm, onClose }: Props): ReactNode {
  const titleId = useId();
  return (
    <dialog ref={open} onClose={onClose} aria-labelledby={titleId}>
      <h2 id={titleId}>{title}</h2>
      {children}
      <form method="dialog" className="row end">
        <button type="submit">{t('Go back')}</button>
        <button type="submit" className="primary" onClick={onConfirm}>
          {verb}
        </button>
      </form>
    </dialog>
  );
}

function open(dialog: HTMLDialogElement | null): void {
  if (dialog?.open === false) dialog.showModal();
}
