import { type ReactNode, useState } from 'react';
import type { GradebookPreview } from '#api/teams.ts';
import { formWith } from '../../client/api.ts';
import { rich, t } from '../../language/language.ts';
import { FilePicker } from '../../parts/FilePicker.tsx';
import { Failure, submitTo } from '../../parts/parts.tsx';
import { Select } from '../../parts/Select.tsx';
import { Names } from '../../team/Names.tsx';
import { usePreview } from './preview.ts';

function save(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: file.name }).click();
  // Safari reads the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Takes the file that a gradebook exported, and gives it back with the grades in one column. */
export function Gradebook(): ReactNode {
  const preview = usePreview('POST /contests/:slug/gradebook', save);
  const { round, answer, error, choices, isApplied, isPending, start, choose, apply } = preview;
  const { columns }: { columns?: string[] } = answer ?? error?.said?.params ?? {};
  const isAsking = error?.said?.code === 'choose-column' && error.said.params.case === 'grades';
  return (
    <>
      <FilePicker
        disabled={isPending}
        label={t('Choose your gradebook’s export')}
        hint={t(
          'A .csv file from Moodle, Canvas, Blackboard or Brightspace. You get it back with the grades in it.',
        )}
        onPick={(files) => start({ choices: {}, form: formWith('file', files) })}
      />
      {!isAsking && <Failure error={error ?? null} />}
      {columns && (
        <ColumnChoice
          key={round}
          columns={columns}
          chosen={choices.column}
          onChoose={(column) => choose({ column })}
        />
      )}
      {answer && (
        <div className="preview" aria-busy={isPending}>
          <Findings answer={answer} column={String(choices.column)} />
          <button
            type="button"
            className="primary"
            disabled={isPending || answer.matched === 0}
            onClick={apply}
          >
            {t('Download it with {count, plural, one {# grade} other {# grades}}', { count: answer.matched })}
          </button>
        </div>
      )}
      {isApplied && (
        <p className="notice good" role="status">
          {t('Now import the downloaded file into your gradebook.')}
        </p>
      )}
    </>
  );
}

interface ChoiceProps {
  columns: string[];
  chosen: string | undefined;
  onChoose(column: string): void;
}

function ColumnChoice({ columns, chosen = '', onChoose }: ChoiceProps): ReactNode {
  const [header, setHeader] = useState('');
  return (
    <>
      {columns.length > 0 && (
        <div className="field">
          <Select
            label={t('The column for the grades')}
            value={columns.includes(chosen) ? chosen : ''}
            options={columns.map((column) => [column, column])}
            onChange={onChoose}
          >
            <option value="" disabled />
          </Select>
        </div>
      )}
      <form className="field" onSubmit={submitTo(() => onChoose(header))}>
        <label>
          {t('Or the header of a new column')}
          <input
            required
            autoComplete="off"
            value={header}
            onChange={(event) => setHeader(event.target.value)}
          />
        </label>
        <button type="submit">{t('Add this column')}</button>
      </form>
    </>
  );
}

function Findings({ answer, column }: { answer: GradebookPreview; column: string }): ReactNode {
  const { unmatched, missing, renamed, byName, replaced, isAdded } = answer;
  return (
    <div role="status">
      {isAdded && <p>{t('The file gets a new column, “{column}”.', { column })}</p>}
      {unmatched.length > 0 && (
        <p className="notice gold">
          {rich(
            'The contest does not have {count, plural, one {this student} other {these # students}}, whose cells stay as they are: {names}.',
            {
              count: unmatched.length,
              names: <Names members={unmatched} />,
            },
          )}
        </p>
      )}
      {missing.length > 0 && (
        <p className="notice gold">
          {rich(
            'The file does not have {count, plural, one {this student} other {these # students}} of the contest: {names}.',
            {
              count: missing.length,
              names: <Names members={missing} />,
            },
          )}
        </p>
      )}
      {renamed.length > 0 && (
        <p className="notice gold">
          {rich('Check these students, who have the same id or address under two names: {names}.', {
            names: <Names members={renamed.map(({ name, knownAs }) => ({ name: `${name} = ${knownAs}` }))} />,
          })}
        </p>
      )}
      {replaced > 0 && (
        <p className="notice gold">
          {t('This replaces {count, plural, one {# other grade} other {# other grades}} in that column.', {
            count: replaced,
          })}
        </p>
      )}
      {byName > 0 && (
        <p className="hint">
          {t('{count, plural, one {# student was} other {# students were}} found by name alone.', {
            count: byName,
          })}
        </p>
      )}
      {unmatched.length + missing.length === 0 && <p>{t('Every student was found.')}</p>}
    </div>
  );
}
