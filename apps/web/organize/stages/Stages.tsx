import { type ReactNode, useState } from 'react';
import { useLocation } from 'react-router';
import type { StageView } from '#api/stages.ts';
import { isRatedLadder, LADDER_RIVALS } from '#core/ranking/ladder.ts';
import { changeContest, request, useAction } from '../../client/api.ts';
import { useContest } from '../../contest/contest.ts';
import { FORMAT_WORDS } from '../../contest/formats.ts';
import { describeStage, isSimple, nameOf } from '../../contest/stages.ts';
import { formatMoment } from '../../contest/time.ts';
import { t } from '../../language/language.ts';
import { ConfirmButton } from '../../parts/Confirm.tsx';
import { Fold } from '../../parts/Fold.tsx';
import { Badge, Failure, lastError } from '../../parts/parts.tsx';
import { Presets } from './Presets.tsx';
import { StageDialog } from './StageDialog.tsx';

export function Stages(): ReactNode {
  const { slug, stages, settings, schedule } = useContest();
  const isWanted = useLocation().hash === '#stages';
  const [editing, setEditing] = useState<StageView | 'new' | null>(null);
  const remove = useAction((key: string) => request('DELETE /contests/:slug/stages/:key', { slug, key }));
  const isRated = isRatedLadder(settings);
  const rate = useAction(() =>
    changeContest(slug, { settings: { ladder: isRated ? 'round-robin' : 'rated' } }),
  );
  return (
    <div id="stages" ref={isWanted ? scrollTo : undefined}>
      <Fold title={t('Other days and formats')} opensAtOnce={isWanted || !isSimple(stages)}>
        <p className="hint">
          {t(
            'A contest is made of stages, each with its own format. You start them from the Tournaments page, or at a time that you set.',
          )}
        </p>
        <ul className="history">
          {stages.map((stage) => (
            <li key={stage.key}>
              <p className="row">
                <strong>
                  <bdi>{nameOf(stage)}</bdi>
                </strong>
                <Badge tone="plain">{FORMAT_WORDS[stage.format].name}</Badge>
                {stage.startsAt && (
                  <time dateTime={stage.startsAt}>{formatMoment(stage.startsAt, schedule.timeZone)}</time>
                )}
                <button
                  type="button"
                  className="small"
                  aria-label={t('Change {name}', { name: nameOf(stage) })}
                  onClick={() => setEditing(stage)}
                >
                  {t('Change')}
                </button>
                <ConfirmButton
                  label={t('Remove')}
                  className="small"
                  aria-label={t('Remove {name}', { name: nameOf(stage) })}
                  title={t('Remove {name}', { name: nameOf(stage) })}
                  verb={t('Remove')}
                  onConfirm={() => remove.mutate(stage.key)}
                >
                  <p>
                    {t(
                      'Its settings and its scheduled start go with it. A stage that has been run cannot be removed.',
                    )}
                  </p>
                </ConfirmButton>
              </p>
              <p className="hint">{describeStage(stage, stages)}</p>
            </li>
          ))}
        </ul>
        <Failure error={lastError(remove, rate)} />
        <p>
          <button type="button" onClick={() => setEditing('new')}>
            {t('Add a stage')}
          </button>
        </p>
        <Presets />
        {settings.practice && settings.seats !== 1 && (
          <>
            <h2>{t('The ladder of a large class')}</h2>
            <p className="hint">
              {t(
                'On a rated ladder, a new entry plays {count} of the others, and not all of them. Changing this starts the ladder again.',
                { count: LADDER_RIVALS },
              )}
            </p>
            <button type="button" onClick={() => rate.mutate()}>
              {isRated ? t('Let every entry play every other') : t('Use a rated ladder')}
            </button>
          </>
        )}
      </Fold>
      {editing !== null && (
        <StageDialog stage={editing === 'new' ? undefined : editing} onClose={() => setEditing(null)} />
      )}
    </div>
  );
}

function scrollTo(element: HTMLElement | null): void {
  element?.scrollIntoView();
}
