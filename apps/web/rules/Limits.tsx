import type { ReactNode } from 'react';
import type { GameView } from '#api/games.ts';
import { LANGUAGES, sourceLanguages } from '#core/languages.ts';
import { LIMITS } from '#core/limits.ts';
import { moveMsOf } from '#core/match/settings.ts';
import { useContest } from '../contest/contest.ts';
import { t, translateText } from '../language/language.ts';
import { Card, type Fact, Facts } from '../parts/parts.tsx';

const shown = (value: unknown): string =>
  typeof value === 'boolean' ? (value ? t('yes') : t('no')) : String(value);
const perMinute = (count: number): string => t('{count, number} a minute', { count });
const ofCpu = (ms: number): string => t('{ms, number} ms of CPU', { ms });

export function Limits({ game }: { game: GameView }): ReactNode {
  const { settings } = useContest();
  const languages = sourceLanguages(settings);
  const { maxTurns, matchesPerPairing, search, rules } = settings;
  return (
    <>
      <Card title={t('This contest')}>
        <Facts
          rows={[
            ...languages.map(
              (id): Fact => [
                languages.length === 1
                  ? t('Time for each move')
                  : t('Time for each move in {language}', { language: LANGUAGES[id].name }),
                ofCpu(moveMsOf(settings, id)),
              ],
            ),
            [t('Most turns in a match'), maxTurns],
            [t('Matches in a pairing'), matchesPerPairing],
            [t('joute/search may be imported'), shown(search)],
            ...game.settings.map(({ name, label }): Fact => [translateText(label), shown(rules[name])]),
          ]}
        />
      </Card>
      <Card title={t('Limits')}>
        <Facts
          rows={[
            [t('File size'), t('{size} MB', { size: settings.uploadMb })],
            [t('Time to finish an upload begun before the deadline'), `${LIMITS.uploadBodyMs / 1000} s`],
            [t('Compiling'), ofCpu(LIMITS.compileMs)],
            ...(settings.languages.includes('webassembly')
              ? [[t('Compiling its WebAssembly'), ofCpu(LIMITS.wasmCompileMs)] satisfies Fact]
              : []),
            [t('Loading the file'), ofCpu(LIMITS.loadMs)],
            [t('Memory'), t('{size} MB', { size: LIMITS.heapMb })],
            [t('Printed text for each move'), t('{size} KB', { size: LIMITS.logBytes / 1024 })],
            [t('Uploads by a team'), perMinute(LIMITS.uploadsPerTeamPerMinute)],
            [t('Uploads waiting for a check'), LIMITS.waitingChecksPerTeam],
            [t('Tries, questions and moves by hand'), perMinute(LIMITS.requestsPerTeamPerMinute)],
            [t('Of those, waiting at once'), LIMITS.waitingRequestsPerTeam],
            [
              t('Judging time for those'),
              t('{count} minutes an hour', { count: LIMITS.requestedPerTeamPerHourMs / 60_000 }),
            ],
            [t('Team name'), t('{count} characters', { count: LIMITS.nameLength })],
            [t('Teams'), LIMITS.teamsPerContest],
            [t('Sign-ups from one address'), perMinute(LIMITS.signUpsPerAddressPerMinute)],
            [t('Requests from one address'), perMinute(LIMITS.requestsPerAddressPerMinute)],
            [t('Open leaderboards'), LIMITS.eventStreams],
          ]}
        />
      </Card>
    </>
  );
}
