import type { OpeningRule } from '#core/match/settings.ts';
import { t } from '../language/language.ts';

export const OPENINGS: Record<OpeningRule, string> = {
  mixed: t(
    'The first two matches of a pairing begin from the standard start. The others begin after a few random moves, played for both sides.',
  ),
  none: t('Every match begins from the standard start.'),
  paired: t('Every match begins after a few random moves, played for both sides.'),
};
