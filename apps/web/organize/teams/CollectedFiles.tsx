import { type ReactNode, useState } from 'react';
import type { CollectedRow } from '#api/submissions.ts';
import { t } from '../../language/language.ts';
import { Confirm } from '../../parts/Confirm.tsx';
import { Badge, type Tone } from '../../parts/parts.tsx';
import { Select } from '../../parts/Select.tsx';
import { Table } from '../../parts/Table.tsx';
import { useOverview } from '../OrganizeLayout.tsx';
import type { Preview } from './preview.ts';
import { LatestUpload } from './TeamTable.tsx';

const FATES: Record<CollectedRow['fate'], [Tone, string]> = {
  new: ['good', t('Its first entry')],
  replaces: ['gold', t('Replaces its entry')],
  unchanged: ['plain', t('Already uploaded')],
  outdated: ['plain', t('Left out: the team has uploaded a newer one since')],
  repeated: ['plain', t('Left out: the same file twice')],
  ambiguous: ['bad', t('Left out: choose which of the team’s files counts')],
  disputed: ['bad', t('Left out: choose its team')],
  'other-file': ['plain', t('Left out: the team has another file')],
  'left-out': ['plain', t('Left out by you')],
  'too-large': ['bad', t('Left out: too large')],
  damaged: ['bad', t('Left out: damaged')],
  encrypted: ['bad', t('Left out: it has a password')],
  'not-zip': ['bad', t('Left out: an archive, but not a zip')],
  withdrawn: ['plain', t('Left out: the team has withdrawn')],
  'no-team': ['bad', t('Left out: no team has that number')],
  misnamed: ['bad', t('Left out: not a strategy, and no strategy imports it')],
  part: ['plain', t('Goes with the strategy that imports it')],
  'language-off': ['bad', t('Left out: its language is turned off')],
  'unknown-author': ['bad', t('Left out: its author is in no team')],
  'earlier-attempt': ['plain', t('Left out: the team has handed in again since')],
  'platform-file': ['plain', t('Written by the course platform')],
};

export const isTaken = ({ fate }: CollectedRow): boolean => fate === 'new' || fate === 'replaces';
export const isLeftOut = (file: CollectedRow): boolean =>
  !isTaken(file) && !['unchanged', 'part', 'platform-file'].includes(file.fate);

interface Props {
  files: CollectedRow[];
  preview: Preview<'POST /contests/:slug/collect'>;
}

export function CollectedFiles({ files, preview: { choices, choose, isApplied } }: Props): ReactNode {
  const uploads = useOverview().teams.flatMap(({ latest }) => latest ?? []);
  // The first order is kept, so that a row does not move away while it is being changed.
  const [leftOutAtFirst] = useState(() => new Set(files.filter(isLeftOut).map(({ key }) => key)));
  const [changing, setChanging] = useState<CollectedRow | null>(null);

  function giveTo({ key }: CollectedRow, teamId: string): void {
    const others = (list: unknown): string[] =>
      [list ?? []]
        .flat()
        .map(String)
        .filter((each) => !each.startsWith(key));
    const [leaveOut, give] = [others(choices.leaveOut), others(choices.give)];
    if (teamId === '') leaveOut.push(key);
    else give.push(`${key}:${teamId}`);
    choose({ ...choices, leaveOut, give });
  }
  const outcome = ({ fate, candidates, submission }: CollectedRow): ReactNode => {
    const [tone, words] = FATES[fate === 'misnamed' && candidates ? 'disputed' : fate];
    const upload = isApplied && uploads.find(({ id }) => id === submission);
    if (upload) return <LatestUpload upload={upload} />;
    return (
      <>
        <Badge tone={tone}>{words}</Badge>
        {fate === 'not-zip' && (
          <p className="hint">{t('Joute opens only zips. Extract its files, and upload a zip of them.')}</p>
        )}
      </>
    );
  };
  return (
    <>
      <Table
        label={t('Collected files')}
        rows={files.toSorted((a, b) => Number(leftOutAtFirst.has(b.key)) - Number(leftOutAtFirst.has(a.key)))}
        columns={{
          [t('File')]: ({ path, isLate }) => (
            <>
              <bdi className="path">{path}</bdi> {isLate && <Badge tone="gold">{t('Handed in late')}</Badge>}
            </>
          ),
          [t('Team')]: ({ team, candidates }) => (
            <bdi>{team?.name ?? candidates?.map(({ name }) => `${name}?`).join(' ')}</bdi>
          ),
          [t('State')]: outcome,
          ...(!isApplied && {
            [t('Action')]: (file: CollectedRow) => (
              <button type="button" className="small" onClick={() => setChanging(file)}>
                {t('Change')}
              </button>
            ),
          }),
        }}
      />
      {changing !== null && (
        <WhoseFile
          file={changing}
          onChoose={(id) => giveTo(changing, id)}
          onClose={() => setChanging(null)}
        />
      )}
    </>
  );
}

interface WhoseProps {
  file: CollectedRow;
  /** The id is empty for no team. */
  onChoose(teamId: string): void;
  onClose(): void;
}

function WhoseFile({ file: { path, team, fate }, onChoose, onClose }: WhoseProps): ReactNode {
  const teams = useOverview().teams.filter(({ withdrawn }) => !withdrawn);
  const [chosen, setChosen] = useState(team === null || fate === 'left-out' ? '' : String(team.id));
  return (
    <Confirm
      title={t('Whose file is this?')}
      verb={t('Use this choice')}
      onConfirm={() => onChoose(chosen)}
      onClose={onClose}
    >
      <p className="path">
        <bdi>{path}</bdi>
      </p>
      <div className="field">
        <Select
          label={t('Give it to')}
          value={chosen}
          options={teams.map(({ id, number, name }) => [id, `${number} · ${name}`])}
          onChange={setChosen}
        >
          <option value="">{t('Nobody: leave it out')}</option>
        </Select>
      </div>
    </Confirm>
  );
}
