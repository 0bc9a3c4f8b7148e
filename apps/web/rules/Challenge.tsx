import type { ReactNode } from 'react';
import type { GameView } from '#api/games.ts';
import type { StageView } from '#api/stages.ts';
import { FORMATS } from '#core/ranking/formats/index.ts';
import { useContest } from '../contest/contest.ts';
import { extendedForStage, useOwnExtension } from '../contest/extension.ts';
import { FORMAT_WORDS } from '../contest/formats.ts';
import { describeStage, isSimple, nameOf, namesOf } from '../contest/stages.ts';
import { formatMoment } from '../contest/time.ts';
import { describePreset } from '../contest/weekend.ts';
import { labelOf } from '../language/fields.ts';
import { t } from '../language/language.ts';
import { describeMatches, describeOpenings, describePoints, describeRanking } from './stage-rules.tsx';

export function Challenge({ game }: { game: GameView }): ReactNode {
  const { settings, references, stages, confirmsTeams } = useContest();
  const { seats, moveMs, maxTurns } = settings;
  // The rules of a simple contest are those of its final. In any other, each stage has a part of the page.
  const final = isSimple(stages) ? stages.find(({ weight }) => weight > 0) : undefined;
  const withoutReferences = stages.filter(({ format }) => FORMATS[format].references === 'none');
  // A game's rules may explain that a dagger marks what Joute had to decide for itself.
  const dagger = game.rules.includes('†') && '†';
  return (
    <>
      <h2>{t('The challenge')}</h2>
      <ul>
        {final && (
          <li>
            {describeMatches(final, settings)}
            {dagger}
          </li>
        )}
        <li>
          {describeOpenings(settings, game.hasChance)}
          {settings.openings !== 'none' && dagger}
        </li>
        <li>
          {seats === 2
            ? t(
                'A malformed or illegal reply loses the match, and so does a decision of more than {moveMs} ms.',
                { moveMs },
              )
            : t(
                'A malformed or illegal reply is a fault, and so is a decision of more than {moveMs} ms. A fault puts you out of the match, in last place.',
                { moveMs },
              )}
        </li>
        <li>
          {game.isPlain
            ? t(
                'A match has at most {maxTurns} turns, counting both players. If nobody has won by then, it is a draw. A win on the last turn still counts.',
                { maxTurns },
              )
            : t('A match is stopped after {maxTurns, number} turns, and judged as it stands.', { maxTurns })}
        </li>
        {final && (
          <li>
            {describeRanking(final, settings)}
            {dagger}
          </li>
        )}
        <li>
          {t(
            'A tournament takes your newest accepted upload among those received before it starts, even if its check ends later.',
          )}
        </li>
        <li>
          {final
            ? (describePreset(stages) ??
              t(
                'Only {name} earns points. Organizers can run it again, and its latest finished run counts.',
                { name: nameOf(final) },
              ))
            : t(
                'Your total is the sum of each stage’s points, times its weight. Organizers can run a stage again, and its latest finished run counts.',
              )}
          {final && dagger}
        </li>
        {references.length > 0 && (
          <li>
            {t(
              'The organizers’ own strategies, called references, play too: {names}. You can practise against them. They take no rank and no points, but a win against one counts like any other.',
              { names: references.join(', ') },
            )}{' '}
            {withoutReferences.length > 0 &&
              t('They do not play in {stages}.', { stages: namesOf(withoutReferences) })}
          </li>
        )}
        {final && (
          <li>
            {describePoints(final, settings)}
            {!settings.pointsByRank && !settings.pointsByReference && dagger}
          </li>
        )}
        <li>{t('A team with no accepted strategy earns 0.')}</li>
        {confirmsTeams && (
          <li>
            {t('A team that signed itself up plays for points only once an organizer has confirmed it.')}
          </li>
        )}
        <li>
          {t('A team that the organizers disqualify has no rank and no points, and the others move up.')}
        </li>
      </ul>
      {!final && stages.map((stage) => <StageRules key={stage.key} stage={stage} game={game} />)}
    </>
  );
}

function StageRules({ stage, game }: { stage: StageView; game: GameView }): ReactNode {
  const { stages, schedule, settings: usual } = useContest();
  const { format, rounds, from, weight } = stage;
  const deadline = extendedForStage(stage, useOwnExtension({ isTeamPage: false }));
  const { rules = {}, ...own } = stage.settings;
  const settings = { ...usual, ...own };
  const { moveMs, maxTurns, seats } = own;
  const differences = Object.entries({ moveMs, maxTurns, seats, ...rules })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${labelOf(name, game.settings) ?? name} = ${value}`);
  return (
    <>
      <h3>
        <bdi>{nameOf(stage)}</bdi> · {FORMAT_WORDS[format].name}
      </h3>
      <ul>
        <li>
          {describeStage(stage, stages)}{' '}
          {from
            ? t(
                'They are seeded in the order of its standings. A team that has withdrawn gives its place to the next.',
              )
            : FORMATS[format].pairings && t('The seeds are drawn by lot.')}
        </li>
        <li>
          {describeMatches(stage, settings)}{' '}
          {rounds !== null &&
            t(
              'It has {count, plural, one {# round} other {# rounds, or fewer if all the teams have met by then}}.',
              { count: rounds },
            )}{' '}
          {own.openings && describeOpenings(settings, game.hasChance)}
        </li>
        {differences.length > 0 && (
          <li>{t('It has settings of its own: {settings}.', { settings: differences.join(' · ') })}</li>
        )}
        {deadline !== null && (
          <li>
            {t('Uploads that arrive after {time} do not play in it.', {
              time: formatMoment(deadline, schedule.timeZone),
            })}
          </li>
        )}
        <li>{describeRanking(stage, settings)}</li>
        {weight > 0 && (
          <li>
            {describePoints(stage, settings)} {from && t('A team that does not go through earns 0 here.')}
          </li>
        )}
      </ul>
    </>
  );
}
