import type { ReactNode } from 'react';
import type { GameSummary } from '#api/games.ts';
import { OPENING_RULES, type OpeningRule, RANGES } from '#core/match/settings.ts';
import { FIELDS } from '../../language/fields.ts';
import { t, translateText } from '../../language/language.ts';
import type { Edits } from '../../parts/edits.ts';
import { Box, Input } from '../../parts/Input.tsx';
import { numbersOf, ruleField } from './values.ts';

const OPENINGS: Record<OpeningRule, string> = {
  mixed: t(
    'Two matches of a pairing from the standard start, and the others after a few random moves (advised)',
  ),
  none: t(
    'Every match from the standard start. Strategies that use no chance then repeat the same two matches',
  ),
  paired: t('Every match after a few random moves'),
};

export function SettingsFields({ game, edits }: { game: GameSummary; edits: Edits }): ReactNode {
  return (
    <>
      <div className="settings">
        {numbersOf(game).map((name) => (
          <Input
            key={name}
            edits={edits}
            name={name}
            label={
              name === 'matchesPerPairing' && game.seats.max === 1 ? t('Matches for each team') : FIELDS[name]
            }
            type="number"
            required
            {...(name === 'seats' ? { min: game.seats.min, max: game.seats.max } : RANGES[name])}
          />
        ))}
        {game.settings.map((setting) => (
          <Input
            key={setting.name}
            edits={edits}
            name={ruleField(setting.name)}
            label={translateText(setting.label)}
            isWide={setting.type === 'text'}
            {...(setting.type === 'integer' && {
              type: 'number',
              required: true,
              min: setting.min,
              max: setting.max,
            })}
          />
        ))}
        <Input
          edits={edits}
          name="pointsByRank"
          isWide
          label={t(
            'Points by rank, from first place down, such as “8 6 4 2 1”. Every lower rank gets the last figure. Leave this empty to use the formula on the rules page.',
          )}
        />
      </div>
      <fieldset hidden={game.hasChance}>
        <legend>{FIELDS.openings}</legend>
        {OPENING_RULES.map((rule) => (
          <Box
            key={rule}
            name="openings"
            type="radio"
            checked={rule === edits.values.openings}
            onChange={() => edits.set('openings', rule)}
          >
            {OPENINGS[rule]}
          </Box>
        ))}
      </fieldset>
      <Input edits={edits} name="search" />
      <Input edits={edits} name="python" label={t('Strategies may be written in Python too')} />
      {edits.values.python && (
        <div className="settings">
          <Input
            edits={edits}
            name="pythonMoveMs"
            isWide
            label={t(
              'Time for each move in Python, in ms. Python is slower, as the rules page says. Leave this empty to give it the same time.',
            )}
            type="number"
            {...RANGES.moveMs}
          />
        </div>
      )}
      <Input
        edits={edits}
        name="webassembly"
        label={t('Strategies may use C, C++ or Rust, compiled to WebAssembly')}
      />
      <Input
        edits={edits}
        name="practice"
        label={t('Play a practice ladder, and compare each upload with the last')}
      />
      <Input edits={edits} name="coach" />
    </>
  );
}
