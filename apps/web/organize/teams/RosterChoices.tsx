// What the organizer can say about a roster: its sheet, what each column holds, and the answers to Joute's questions.

import { type ReactNode, useState } from 'react';
import { COLUMN_ROLES, type ColumnRole, NO_COLUMN } from '#api/roster-columns.ts';
import { t } from '../../language/language.ts';
import { Box } from '../../parts/Input.tsx';
import { Select } from '../../parts/Select.tsx';
import type { Choices, Preview } from './preview.ts';

type Import = 'POST /contests/:slug/teams/import';
type Role = ColumnRole | 'none';
interface Layout {
  readonly columns?: string[];
  /** A refusal has none if no column could be taken for the teams. */
  readonly roles?: Role[];
  readonly sheets?: string[];
  readonly groups?: string[];
}

const ROLES: Record<Role, string> = {
  none: t('Not used'),
  team: t('Team’s name'),
  number: t('Team’s number'),
  name: t('Student’s name'),
  firstName: t('Student’s first name'),
  email: t('Student’s email'),
  id: t('Student’s id'),
  class: t('Class'),
};

export function RosterChoices({ preview }: { preview: Preview<Import> }): ReactNode {
  const { answer, error, choices, choose } = preview;
  const layout: Layout = answer ?? error?.said?.params ?? {};
  const sheets = useLatest(layout.sheets);
  const groups = useLatest(layout.groups);
  const classGroups = [choices.classGroup ?? []].flat() as string[];
  const tick = (group: string, checked: boolean): void => {
    const others = classGroups.filter((each) => each !== group && each !== NO_COLUMN && group !== NO_COLUMN);
    choose({ ...choices, classGroup: checked ? [...others, group] : others });
  };
  const classes = choices.classes ?? answer?.classes;
  return (
    <>
      {sheets.length > 0 && (
        <div className="field">
          <Select
            label={t('Sheet')}
            value={choices.sheet ?? ''}
            options={sheets.map((sheet) => [sheet, sheet])}
            onChange={(sheet) => choose({ sheet })}
          >
            <option value="" disabled />
          </Select>
        </div>
      )}
      {(error?.said?.code === 'accents' || choices.ignoreAccents) && (
        <Box
          checked={choices.ignoreAccents === '1'}
          onChange={(checked) => choose({ ...choices, ignoreAccents: checked ? '1' : undefined })}
        >
          {t('Names that differ only by their accents are the same team')}
        </Box>
      )}
      {groups.length > 0 && (
        <fieldset className="roles">
          <legend>{t('Which of these groups are classes?')}</legend>
          <div className="settings">
            {[...groups, NO_COLUMN].map((group) => (
              <Box
                key={group}
                checked={classGroups.includes(group)}
                onChange={(checked) => tick(group, checked)}
              >
                {group === NO_COLUMN ? t('None: each cell is the name of one team') : <bdi>{group}</bdi>}
              </Box>
            ))}
          </div>
        </fieldset>
      )}
      {(classes || error?.said?.code === 'choose-classes') && (
        <fieldset className="roles">
          <legend>{t('A name that two classes use')}</legend>
          {(['apart', 'together'] as const).map((each) => (
            <Box
              key={each}
              type="radio"
              name="classes"
              checked={classes === each}
              onChange={() => choose({ ...choices, classes: each })}
            >
              {each === 'apart' ? t('is two teams, one in each class') : t('is one team')}
            </Box>
          ))}
        </fieldset>
      )}
      <Columns layout={layout} preview={preview} />
    </>
  );
}

/** A question lists what there is to choose from, and the choice must stay open once it is answered. */
function useLatest(list: string[] | undefined): string[] {
  const [latest, setLatest] = useState<string[]>([]);
  if (list !== undefined && list !== latest) setLatest(list);
  return latest;
}

function Individuals({ preview: { choices, choose } }: { preview: Preview<Import> }): ReactNode {
  // The columns are guessed afresh, since "Name" is now another thing.
  const setAlone = (checked: boolean): void =>
    choose({ sheet: choices.sheet, individuals: checked ? '1' : undefined });
  return (
    <>
      <Box checked={choices.individuals === '1'} onChange={setAlone}>
        {t('Each student plays alone')}
      </Box>
      {choices.individuals && (
        <Box
          checked={choices.publicNames === '1'}
          onChange={(checked) => choose({ ...choices, publicNames: checked ? '1' : undefined })}
        >
          {t('Show their names to everyone, in place of “Team 1”')}
        </Box>
      )}
    </>
  );
}

function Columns({
  layout: { columns, roles },
  preview,
}: {
  layout: Layout;
  preview: Preview<Import>;
}): ReactNode {
  const { choices, choose, isPending } = preview;
  if (columns === undefined) return null;
  const chosen = (label: string): Role | undefined =>
    COLUMN_ROLES.find((role) => [choices[`${role}Column`]].flat().includes(label));
  const shown = columns.map(
    (label, index) => (isPending ? undefined : roles?.[index]) ?? chosen(label) ?? 'none',
  );

  function assign(changed: number, wanted: Role): void {
    const isSingle = ['team', 'number', 'class'].includes(wanted);
    const next = shown.map((role, index) =>
      index === changed ? wanted : isSingle && role === wanted ? 'none' : role,
    );
    const named = COLUMN_ROLES.map((role) => {
      const labels = columns?.filter((_, index) => next[index] === role) ?? [];
      // Until the teams' column is known, the server has guessed nothing, and may still guess the others.
      return [`${role}Column`, labels.length > 0 ? labels : roles && NO_COLUMN];
    });
    choose({ ...choices, ...Object.fromEntries(named) } as Choices<Import>);
  }
  return (
    <fieldset className="roles">
      <legend>{t('What each column holds')}</legend>
      <div className="settings">
        {columns.map((label, index) => (
          <Select
            key={label}
            label={<bdi>{label}</bdi>}
            value={shown[index]}
            options={Object.entries(ROLES)}
            onChange={(role) => assign(index, role as Role)}
          />
        ))}
      </div>
      <Individuals preview={preview} />
    </fieldset>
  );
}
