import type { ReactNode } from 'react';
import { Scroll } from './parts.tsx';

interface Props<Row> {
  label: string;
  rows: readonly Row[];
  /** Each column's heading, and its cell for a row. */
  columns: Record<string, (row: Row) => ReactNode>;
}

export function Table<Row>({ label, rows, columns }: Props<Row>): ReactNode {
  return (
    <Scroll label={label}>
      <table className="stacks">
        <thead>
          <tr>
            {Object.keys(columns).map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...rows.entries()].map(([index, row]) => (
            <tr key={index}>
              {Object.entries(columns).map(([heading, cellOf]) => (
                <td key={heading} data-heading={heading}>
                  {cellOf(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroll>
  );
}
