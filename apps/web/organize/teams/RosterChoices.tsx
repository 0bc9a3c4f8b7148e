// What the organizer can say about a roster: its sheet, what each column holds, and whether accents matter.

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
}

const ROLES: Record<Role, string> = {
  none: t('Not used'),
  team: t('Team’s name'),
  number: t('Team’s number'),
  name: t('Student’s name'),
  firstName: t('Student’s first name'),
  email: t('Student’s email'),
};

export function RosterChoices({ preview }: { preview: Preview<Import> }): ReactNode {
  const { answer, error, choices, choose } = preview;
  const layout: Layout = answer ?? error?.said?.params ?? {};
  // The sheets are named only in the question, but the choice must stay open afterwards.
  const [sheets, setSheets] = useState<string[]>([]);
  if (layout.sheets !== undefined && sheets.length === 0) setSheets(layout.sheets);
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
      <Columns layout={layout} preview={preview} />
    </>
  );
}

function Columns({
  layout: { columns, roles },
  preview: { choices, choose, isPending },
}: {
  layout: Layout;
  preview: Preview<Import>;
}): ReactNode {
  if (columns === undefined) return null;
  const chosen = (label: string): Role | undefined =>
    COLUMN_ROLES.find((role) => [choices[`${role}Column`]].flat().includes(label));
  const shown = columns.map(
    (label, index) => (isPending ? undefined : roles?.[index]) ?? chosen(label) ?? 'none',
  );

  function assign(changed: number, wanted: Role): void {
    const isSingle = wanted === 'team' || wanted === 'number';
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
    </fieldset>
  );
}
