import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { t } from '../language/language.ts';
import { Frame } from './Frame.tsx';

export function NotFoundPage(): ReactNode {
  return (
    <Frame title={t('No such page')}>
      <div className="empty">
        <h1>{t('There is no such page')}</h1>
        <Link to="/">{t('Go to the contests')}</Link>
      </div>
    </Frame>
  );
}

export function BrokenPage(): ReactNode {
  return (
    <Frame title={t('Error')}>
      <div className="empty">
        <h1>{t('This page could not be shown')}</h1>
        <button type="button" onClick={() => location.reload()}>
          {t('Reload')}
        </button>
      </div>
    </Frame>
  );
}
