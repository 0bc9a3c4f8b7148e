import { type ReactNode, useId } from 'react';
import { t } from '../language/language.ts';

interface DialogProps {
  title: string;
  children: ReactNode;
  onClose(): void;
}

export function Dialog({ title, children, onClose }: DialogProps): ReactNode {
  const titleId = useId();
  return (
    <dialog ref={open} onClose={onClose} aria-labelledby={titleId}>
      <h2 id={titleId}>{title}</h2>
      {children}
    </dialog>
  );
}

interface ConfirmProps extends DialogProps {
  /** The words on the button that goes ahead. */
  verb: string;
  onConfirm(): void;
}

export function Confirm({ verb, children, onConfirm, ...dialog }: ConfirmProps): ReactNode {
  return (
    <Dialog {...dialog}>
      {children}
      <form method="dialog" className="row end">
        <button type="submit">{t('Go back')}</button>
        <button type="submit" className="primary" onClick={onConfirm}>
          {verb}
        </button>
      </form>
    </Dialog>
  );
}

function open(dialog: HTMLDialogElement | null): void {
  if (dialog?.open === false) dialog.showModal();
}
