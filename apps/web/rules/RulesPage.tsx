import { type ReactNode, useRef } from 'react';
import { API, pathOf } from '#api/client.ts';
import { strategyGuide } from '#core/game/guide.ts';
import { sourceLanguages } from '#core/languages.ts';
import { isPlainGame } from '#core/match/settings.ts';
import french from '../../../docs/teams/strategy.fr.md?raw';
import english from '../../../docs/teams/strategy.md?raw';
import frenchPython from '../../../docs/teams/strategy-python.fr.md?raw';
import englishPython from '../../../docs/teams/strategy-python.md?raw';
import frenchShapes from '../../../docs/teams/strategy-shapes.fr.md?raw';
import englishShapes from '../../../docs/teams/strategy-shapes.md?raw';
import frenchWasm from '../../../docs/teams/strategy-webassembly.fr.md?raw';
import englishWasm from '../../../docs/teams/strategy-webassembly.md?raw';
import { useContest } from '../contest/contest.ts';
import { useGame, useGameCode } from '../contest/game.ts';
import { starterLabel } from '../contest/source.ts';
import { language, t, translateText } from '../language/language.ts';
import { Card, Loaded } from '../parts/parts.tsx';
import { Challenge } from './Challenge.tsx';
import { Contents } from './Contents.tsx';
import { Kit } from './Kit.tsx';
import { Limits } from './Limits.tsx';
import { Markdown } from './Markdown.tsx';
import { StartingBoard } from './StartingBoard.tsx';

const GUIDES = {
  en: { plain: english, shapes: englishShapes, python: englishPython, webassembly: englishWasm },
  fr: { plain: french, shapes: frenchShapes, python: frenchPython, webassembly: frenchWasm },
};

export function RulesPage(): ReactNode {
  const contest = useContest();
  const languages = sourceLanguages(contest.settings);
  // An organizer's setting may give a plain game scores or secrets.
  const code = useGameCode(contest.game).data;
  const shape = code && { isPlain: isPlainGame(code.game, contest.settings) };
  const page = useRef<HTMLDivElement>(null);
  return (
    <Loaded query={useGame()}>
      {(game) => (
        <div className="columns manual" ref={page}>
          <article className="card prose">
            <h1>{translateText(game.name)}</h1>
            <Contents page={page} />
            <Markdown text={game.rules} />
            <Challenge game={{ ...game, ...shape }} />
            <Markdown
              text={strategyGuide(GUIDES[language], game.id, {
                ...game,
                ...shape,
                languages: contest.settings.languages,
              }).replace(/^#/gm, '##')}
            />
            <h2>{t('Uploading from a script')}</h2>
            <p>{t('Your token is the part of your secret link after the #.')}</p>
            <pre>
              {`curl -H "Authorization: Bearer TOKEN" -F file=@IATeam01.ts \\\n  ${location.origin}${API}/contests/${contest.slug}/submissions\n`}
              {`curl -H "Authorization: Bearer TOKEN" ${location.origin}${API}/submissions/ID`}
            </pre>
          </article>
          <aside>
            <Card title={t('Start here')}>
              <StartingBoard />
              <p className="row">
                {languages.map((writtenIn) => (
                  <a
                    key={writtenIn}
                    className="button primary"
                    href={pathOf('GET /games/:id/starter', {
                      id: contest.game,
                      query: { language, writtenIn },
                    })}
                  >
                    {starterLabel(writtenIn, languages)}
                  </a>
                ))}
                <a className="button" href={pathOf('GET /games/:id/opponent', { id: contest.game })}>
                  {t('{name}’s source', { name: game.checkOpponent })}
                </a>
              </p>
            </Card>
            <Kit />
            <Limits game={game} />
          </aside>
        </div>
      )}
    </Loaded>
  );
}
