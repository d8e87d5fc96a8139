// The jobs of an incident. `INCIDENT_PART=search` runs one part alone.
import type { Row } from '../harness/report';
import { firstPageRows } from './first-page';
import { editRows, replayRows } from './replay';
import { searchRows } from './search';
import { statusRows } from './status';

const PARTS: Record<string, () => Promise<Row[]>> = {
  status: statusRows,
  search: searchRows,
  replay: replayRows,
  edit: editRows,
  'first-page': firstPageRows,
};

export async function run(): Promise<Row[]> {
  const { INCIDENT_PART: only } = process.env;
  if (only && !PARTS[only])
    throw new Error(`There is no part "${only}". The parts are ${Object.keys(PARTS).join(', ')}.`);
  const rows: Row[] = [];
  for (const [name, part] of Object.entries(PARTS))
    if (!only || name === only) rows.push(...(await part()));
  return rows;
}
