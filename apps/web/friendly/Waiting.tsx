import type { ReactNode } from 'react';
import type { FriendlyView } from '#api/matches.ts';
import { t } from '../language/language.ts';
import { Badge } from '../parts/parts.tsx';

export function placeInLine(place: number): string {
  return place === 1 ? t('Next in line') : t('Number {place} in line', { place });
}

export function Waiting({ friendly: { place, stuck } }: { friendly: FriendlyView }): ReactNode {
  if (stuck)
    return (
      <span className="notice bad">
        {t('The judge could not play this, through no fault of yours. Tell an organizer.')}
      </span>
    );
  if (place === null) return <Badge tone="busy">{t('Waiting until the judge is free')}</Badge>;
  return <Badge tone="busy">{place === 0 ? t('Thinking') : placeInLine(place)}</Badge>;
}

/** Says so when a strategy's memory of the match could not be rebuilt in full. */
export function Forgotten({ friendly: { forgotten } }: { friendly: FriendlyView }): ReactNode {
  if (forgotten === 0) return null;
  return (
    <p className="hint">
      {t(
        'To save time, the strategy was not shown {count, plural, one {# earlier turn} other {# earlier turns}} again. This matters only if it keeps variables between turns.',
        { count: forgotten },
      )}
    </p>
  );
}
