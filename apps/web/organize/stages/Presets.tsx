import { type ReactNode, useState } from 'react';
import type { PresetChoice } from '#api/stages.ts';
import { LIMITS } from '#core/limits.ts';
import { request, useAction } from '../../client/api.ts';
import { useContest } from '../../contest/contest.ts';
import { useTimeZone } from '../../contest/time.ts';
import { PRESET_LABEL } from '../../contest/weekend.ts';
import { language, t } from '../../language/language.ts';
import { Confirm } from '../../parts/Confirm.tsx';
import { useEdits } from '../../parts/edits.ts';
import { Box, Input } from '../../parts/Input.tsx';
import { Failure, submitTo } from '../../parts/parts.tsx';
import { saveZone } from '../settings/clock.ts';

const PRESETS: Record<PresetChoice['preset'], string> = {
  hackathon: PRESET_LABEL,
  league: t('A weekly league: a round-robin each week, whose points add up'),
  cup: t('Groups then a cup: a round-robin, and a knockout among its best teams'),
};

export function Presets(): ReactNode {
  const contest = useContest();
  const { slug, stages } = contest;
  const zone = useTimeZone();
  const edits = useEdits({ preset: 'hackathon', weeks: '6', startsAt: '', top: '8' });
  const { weeks, startsAt, top } = edits.values;
  const preset = edits.values.preset as PresetChoice['preset'];
  const [isAsking, setAsking] = useState(false);
  const apply = useAction(async () => {
    if (preset === 'league' && startsAt) await saveZone(contest, zone);
    const size = {
      hackathon: {},
      league: { weeks: Number(weeks), startsAt: String(startsAt) || null },
      cup: { top: Number(top) },
    };
    return request('POST /contests/:slug/preset', { slug, body: { preset, language, ...size[preset] } });
  });
  return (
    <>
      <form onSubmit={submitTo(() => setAsking(true))}>
        <fieldset>
          <legend>{t('Or start from a preset')}</legend>
          {Object.entries(PRESETS).map(([name, label]) => (
            <Box
              key={name}
              name="preset"
              type="radio"
              checked={name === preset}
              onChange={() => edits.set('preset', name)}
            >
              {label}
            </Box>
          ))}
        </fieldset>
        <div className="settings">
          {preset === 'league' && (
            <>
              <Input edits={edits} name="weeks" type="number" min={1} max={52} required />
              <Input
                edits={edits}
                name="startsAt"
                label={t('The first week starts, in {zone} (optional)', { zone })}
                type="datetime-local"
              />
            </>
          )}
          {preset === 'cup' && (
            <Input
              edits={edits}
              name="top"
              label={t('Teams in the cup')}
              type="number"
              min={2}
              max={LIMITS.teamsPerContest}
              required
            />
          )}
        </div>
        <button type="submit" disabled={apply.isPending}>
          {t('Use this preset')}
        </button>
        <Failure error={apply.error} />
      </form>
      {isAsking && (
        <Confirm
          title={PRESETS[preset]}
          verb={t('Replace the stages')}
          onConfirm={() => apply.mutate()}
          onClose={() => setAsking(false)}
        >
          <p>
            {t(
              'This removes the stages that have never been run, with their scheduled starts. The others stay, with their results.',
            )}
          </p>
          {stages.some(({ sealed }) => sealed) && (
            <p className="notice gold">
              {t('This contest has a sealed stage, so the new stages that give points will be sealed too.')}
            </p>
          )}
        </Confirm>
      )}
    </>
  );
}
