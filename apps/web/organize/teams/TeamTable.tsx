import { keepPreviousData } from '@tanstack/react-query';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { pathOf } from '#api/client.ts';
import type { TeamState } from '#api/organizing.ts';
import type { Answer } from '#api/routes.ts';
import type { SubmissionView } from '#api/submissions.ts';
import { useApi } from '../../client/api.ts';
import { useContest } from '../../contest/contest.ts';
import { When } from '../../contest/When.tsx';
import { t, translateText } from '../../language/language.ts';
import { DisqualifiedBadge } from '../../leaderboard/labels.tsx';
import { Printout } from '../../parts/Printout.tsx';
import { Badge, Failure } from '../../parts/parts.tsx';
import { Table } from '../../parts/Table.tsx';
import { Names } from '../../team/Names.tsx';
import { hasChart, RankChart } from '../../team/RankChart.tsx';
import { useRanks } from '../../team/ranks.ts';
import { VerdictBadge } from '../../team/VerdictBadge.tsx';
import { Warnings } from '../../team/Warnings.tsx';
import { HelpMarks } from './HelpMarks.tsx';
import { SelectedTeams } from './SelectedTeams.tsx';

type Flags = Answer<'GET /contests/:slug/lookalikes'>;

const POLL_MS = 5000;

/** Teams with no entry are sorted first. */
const urgency = ({ withdrawn, entry }: TeamState): number => (withdrawn ? 2 : entry === null ? 0 : 1);

export function TeamTable({
  teams,
  onEdit,
}: {
  teams: TeamState[];
  onEdit(team: TeamState): void;
}): ReactNode {
  const { slug } = useContest();
  const query = useApi(
    'GET /contests/:slug/lookalikes',
    { slug },
    {
      queryKey: ['lookalikes', slug, teams.map(({ entry }) => entry?.id)],
      placeholderData: keepPreviousData,
    },
  );
  const flags = query.data ?? { lookalikes: [], forbiddenSearch: [], forbiddenLanguage: [] };
  const [selected, select] = useState<number[]>([]);
  const help = useApi('GET /contests/:slug/help', { slug }, { refetchInterval: POLL_MS });
  const marks = new Map(help.data?.teams.map((row) => [row.teamId, row]));
  const [onlyMarked, setOnlyMarked] = useState(false);
  const listed = onlyMarked ? teams.filter(({ id }) => marks.has(id)) : teams;
  const { stages, rows, error } = useRanks(POLL_MS);
  const charted = new Map(
    rows.filter(({ ranks }) => hasChart(ranks)).map(({ teamId, ranks }) => [teamId, ranks]),
  );
  return (
    <>
      {(marks.size > 0 || onlyMarked) && (
        <label className="boolean">
          <input
            type="checkbox"
            checked={onlyMarked}
            onChange={({ target }) => setOnlyMarked(target.checked)}
          />
          {t('List only the teams that need help ({count})', { count: marks.size })}
        </label>
      )}
      <SelectedTeams teams={listed} selected={selected} onSelect={select} />
      <Table
        label={t('Teams')}
        rows={listed.toSorted((a, b) => urgency(a) - urgency(b))}
        columns={{
          [t('No.')]: ({ id, number, name }) => (
            <label className="boolean selector">
              <input
                type="checkbox"
                aria-label={t('Select {name}', { name })}
                checked={selected.includes(id)}
                onChange={({ target }) =>
                  select(target.checked ? [...selected, id] : selected.filter((each) => each !== id))
                }
              />
              {number}
            </label>
          ),
          [t('Team')]: ({ name, members }) => (
            <div>
              <strong>
                <bdi>{name}</bdi>
              </strong>
              {members.length > 0 && (
                <div className="hint">
                  <Names members={members} />
                </div>
              )}
            </div>
          ),
          [t('State')]: (team) => {
            const own = marks.get(team.id);
            return (
              <span className="row">
                <Standing team={team} />
                {own && <HelpMarks marks={own} />}
              </span>
            );
          },
          [t('Entry')]: (team) => <Entry team={team} flags={flags} />,
          [t('Latest upload')]: ({ latest }) => latest && <LatestUpload upload={latest} />,
          [t('Uploads')]: ({ uploads }) => uploads,
          ...(charted.size > 0 && {
            [t('Rank by stage')]: ({ id }: TeamState) => {
              const ranks = charted.get(id);
              return ranks && <Course stages={stages} ranks={ranks} />;
            },
          }),
          [t('Action')]: (team) => (
            <button type="button" className="small" onClick={() => onEdit(team)}>
              {t('Change')}
            </button>
          ),
        }}
      />
      <Failure error={query.error ?? help.error ?? error} />
      {flags.lookalikes.length > 0 && (
        <p className="hint">
          {t(
            'The likeness ignores names, layout and comments. It does not prove copying, because simple strategies are naturally alike.',
          )}
        </p>
      )}
    </>
  );
}

function Course({ stages, ranks }: ComponentProps<typeof RankChart>): ReactNode {
  const held = ranks.filter((rank) => rank !== null);
  return (
    <div>
      <RankChart stages={stages} ranks={ranks} />
      <span className="hint" aria-hidden>
        {held[0]} → {held.at(-1)}
      </span>
    </div>
  );
}

function Standing({ team: { withdrawn, confirmed, disqualified } }: { team: TeamState }): ReactNode {
  const { confirmsTeams } = useContest();
  if (disqualified !== null) return <DisqualifiedBadge />;
  if (withdrawn) return <Badge tone="plain">{t('Withdrawn')}</Badge>;
  if (confirmsTeams && !confirmed) return <Badge tone="gold">{t('Unconfirmed')}</Badge>;
  return <Badge tone="good">{t('Takes part')}</Badge>;
}

function Entry({ team: { id, entry, withdrawn }, flags }: { team: TeamState; flags: Flags }): ReactNode {
  if (withdrawn) return null;
  if (entry === null) return <Badge tone="bad">{t('No entry')}</Badge>;
  const lookalikes = flags.lookalikes.filter(({ teamId }) => teamId === id);
  return (
    <span className="row">
      <a href={pathOf('GET /submissions/:id/source', { id: entry.id })}>{entry.fileName}</a>
      {flags.forbiddenSearch.includes(id) && (
        <Badge tone="bad">{t('Imports joute/search, which is now off')}</Badge>
      )}
      {flags.forbiddenLanguage.includes(id) && <Badge tone="bad">{t('Its language is now off')}</Badge>}
      {lookalikes.map(({ kind, name, likeness }) => (
        <Badge key={kind + name} tone="gold">
          {t(
            '{likeness, number, percent} like {kind, select, starter {the starter file} house {the house’s {name}} sample {the sample {name}} other {team {name}}}',
            { kind, name, likeness },
          )}
        </Badge>
      ))}
    </span>
  );
}

export function LatestUpload({ upload }: { upload: SubmissionView }): ReactNode {
  return (
    <details>
      <summary>
        <VerdictBadge submission={upload} /> <When time={upload.receivedAt} />
      </summary>
      <Printout text={translateText(upload.message, upload.said) || t('Waiting for its check.')} />
      <Warnings upload={upload} />
    </details>
  );
}
