import type { ReactNode } from 'react';
import { When } from '../contest/When.tsx';
import { t } from '../language/language.ts';
import { ConfirmButton } from '../parts/Confirm.tsx';
import { Badge } from '../parts/parts.tsx';
import type { Draft } from './draft.ts';

const PREVIEW_LINES = 12;

export function DraftsAside({ draft }: { draft: Draft }): ReactNode {
  return (
    <>
      {draft.isInTheWay && (
        <p className="notice bad" role="alert">
          {t(
            'This browser has no room to put your draft aside, so the other file was not opened. Submit your draft, or discard an older one.',
          )}
        </p>
      )}
      {draft.aside.map((aside) => (
        <p key={aside.at} className="row hint">
          {t('Draft put aside:')} <When time={new Date(aside.at).toISOString()} />
          {!aside.isCopy && <Badge tone="gold">{t('Not sent')}</Badge>}
          <button type="button" className="small" onClick={() => draft.replace(aside)}>
            {t('Go back to this draft')}
          </button>
          {!aside.isCopy && (
            <ConfirmButton
              label={t('Discard')}
              className="small"
              title={t('Discard this draft?')}
              verb={t('Discard the draft')}
              onConfirm={() => draft.discard(aside)}
            >
              <pre>{aside.text.split('\n', PREVIEW_LINES).join('\n')}</pre>
              <p>{t('This cannot be undone.')}</p>
            </ConfirmButton>
          )}
        </p>
      ))}
    </>
  );
}
