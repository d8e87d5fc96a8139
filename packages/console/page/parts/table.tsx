import type { ComponentChildren, VNode } from 'preact';

export interface Column<Row> {
  title: string;
  /** `wide` takes the room that the others leave, and is cut to fit. */
  kind?: 'number' | 'wide' | 'actions';
  cell(row: Row): ComponentChildren;
}

interface TableProps<Row> {
  columns: (Column<Row> | false)[];
  rows: Row[];
  keyOf(row: Row): string;
}

export function Table<Row>({ columns: given, rows, keyOf }: TableProps<Row>): VNode {
  const columns = given.filter((column) => column !== false);
  return (
    <table>
      <thead>
        <tr>
          {columns.map(({ title, kind }) => (
            <th key={title} scope="col" class={kind}>
              <span class={kind === 'actions' ? 'unseen' : undefined}>{title}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={keyOf(row)}>
            {columns.map(({ title, kind, cell }) => (
              <td key={title} class={kind}>
                {cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
