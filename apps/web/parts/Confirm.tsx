import { type ButtonHTMLAttributes, type ReactNode, type SyntheticEvent, useId, useState } from 'react';
import { createPortal } from 'react-dom';
import { t } from '../language/language.ts';

interface DialogProps {
  title: string;
  children: ReactNode;
  onClose(): void;
}

export function Dialog({ title, children, onClose }: DialogProps): ReactNode {
  const titleId = useId();
  // React would pass these events on to a form or a dialog that this one is opened from.
  const keep = (event: SyntheticEvent): void => event.stopPropagation();
  const close = (event: SyntheticEvent): void => {
    keep(event);
    onClose();
  };
  return createPortal(
    <dialog ref={open} onClose={close} onSubmit={keep} aria-labelledby={titleId}>
      <h2 id={titleId}>{title}</h2>
      {children}
    </dialog>,
    document.body,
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

type ButtonProps = Pick<ButtonHTMLAttributes<HTMLButtonElement>, 'className' | 'disabled' | 'aria-label'>;

/** A button that asks first. Its children are what the question says. */
export function ConfirmButton({
  label,
  title = label,
  verb,
  onConfirm,
  children,
  ...button
}: ButtonProps & Omit<ConfirmProps, 'onClose' | 'title'> & { label: string; title?: string }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setAsking(true)} {...button}>
        {label}
      </button>
      {isAsking && <Confirm {...{ title, verb, onConfirm, children }} onClose={() => setAsking(false)} />}
    </>
  );
}

function open(dialog: HTMLDialogElement | null): void {
  if (dialog?.open === false) dialog.showModal();
}
