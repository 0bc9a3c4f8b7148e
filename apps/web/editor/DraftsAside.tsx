import type { ReactNode } from 'react';
import { When } from '../contest/When.tsx';
import { t } from '../language/language.ts';
import { ConfirmButton } from '../parts/Confirm.tsx';
import { Badge } from '../parts/parts.tsx';
import { textOf } from './draft.ts';
import type { Editing } from './editing.ts';

const PREVIEW_LINES = 12;

export function DraftsAside({ editing }: { editing: Editing }): ReactNode {
  return editing.aside.map((aside) => (
    <p key={aside.files[0].id} className="row hint">
      {t('Draft put aside:')} <When time={new Date(aside.at).toISOString()} />
      {aside.files.length > 1 && (
        <Badge tone="plain">{t('{count, number} files', { count: aside.files.length })}</Badge>
      )}
      {!aside.isCopy && <Badge tone="gold">{t('Not sent')}</Badge>}
      <button type="button" className="small" onClick={() => editing.replace(aside)}>
        {t('Go back to this draft')}
      </button>
      {!aside.isCopy && (
        <ConfirmButton
          label={t('Discard')}
          className="small"
          title={t('Discard this draft?')}
          verb={t('Discard the draft')}
          onConfirm={() => editing.discard(aside)}
        >
          <pre>{textOf(aside.files[0].content)?.split('\n', PREVIEW_LINES).join('\n')}</pre>
          <p>{t('This cannot be undone.')}</p>
        </ConfirmButton>
      )}
    </p>
  ));
}
