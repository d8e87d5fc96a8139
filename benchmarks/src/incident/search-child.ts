// Searches one table for its last order, or erases all of them, and prints what that cost.
import { tableArchive, type Archive } from 'holdfast/dlq';

import { CostMeter } from './cost';

async function search(archive: Archive, count: number, onCount: OnCount): Promise<number> {
  const { total } = await archive.stats({ where: { id: String(count - 1) } }, { onScan: onCount });
  return total;
}

async function erase(archive: Archive, _count: number, onCount: OnCount): Promise<number> {
  const filter = { where: { note: 'x'.repeat(480) } };
  return (await archive.erase({ filter, why: 'a benchmark', inbox: false, onProgress: onCount }))
    .erased;
}

type OnCount = (count: number) => void;

async function main([job, connection = '', tableName, count]: string[]): Promise<void> {
  const archive = tableArchive({ connection, tableName });
  await archive.list().next();
  const meter = new CostMeter();
  const sample: OnCount = (soFar) => meter.sample(soFar);
  const found = await (job === 'erase' ? erase : search)(archive, Number(count), sample);
  console.log(JSON.stringify(meter.end(found)));
}

void main(process.argv.slice(2));
