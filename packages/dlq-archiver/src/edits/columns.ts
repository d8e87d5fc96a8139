// An edit is kept in its record's own row. One conditional write then both claims the record and
// fixes which version is sent, and whatever deletes the record deletes the edit.
import type { Row } from '@holdfast/connections';

const FORMAT = 1;
const CHUNK_BYTES = 64 * 1_024;
const COLUMNS = ['edit0', 'edit1', 'edit2', 'edit3'];

/** What a row of 1 MiB has room for, beside the first part of the largest message. */
export const MAX_EDIT_BYTES = COLUMNS.length * CHUNK_BYTES;

/** A release that knows no edits would send the original. A claim that never ends keeps it away. */
export const CLAIMED_FOR_EVER = new Date(Date.UTC(9999, 0));

/** A merge cannot remove a property, so `null` empties them. */
export function editColumns(edit: Buffer | null): Partial<Row> {
  const columns: Partial<Row> = { editFormat: FORMAT };
  for (const [index, name] of COLUMNS.entries()) {
    const chunk = edit?.subarray(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES);
    if (!chunk || chunk.length > 0) columns[name] = chunk ?? '';
  }
  return columns;
}

/** Absent if there is none that this release can read. */
export function editIn(row: Row): Buffer | undefined {
  if (!row.editedIn || row.editFormat !== FORMAT) return undefined;
  return Buffer.concat(
    COLUMNS.map((name) => row[name]).filter((chunk) => ArrayBuffer.isView(chunk)) as Uint8Array[],
  );
}
