import type { Table } from '@holdfast/connections';

import type { Sighting } from './probe';

const PARTITION = 'sightings';

/** In the order in which they were written. */
export async function readSightings(table: Table, names: string[]): Promise<Sighting[]> {
  const all: Sighting[] = [];
  for await (const { json } of table.query({ filter: `PartitionKey eq '${PARTITION}'` }))
    all.push(JSON.parse(String(json)) as Sighting);
  return all.filter(({ name }) => names.includes(name));
}

/** Takes the first free number, so that the order holds whichever instance writes. */
export async function writeSighting(table: Table, sighting: Sighting): Promise<void> {
  const json = JSON.stringify(sighting);
  for (let number = 0; ; number++) {
    const rowKey = String(number).padStart(4, '0');
    if (await table.insert({ partitionKey: PARTITION, rowKey, json })) return;
  }
}
