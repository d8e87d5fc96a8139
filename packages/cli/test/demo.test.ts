import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';

import { unaccountedFor } from '../src/demo/totals';

test('the demo rides out an outage, archives in Azurite and accounts for every order', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [
    path.join(__dirname, '../../../scripts/demo.js'),
  ]);

  expect(stdout).toMatch(
    /Circuit open[^]*Circuit closed[^]*Archived 7 dead letters in the table[^]*Replayed 5 of 5/,
  );
  expect(stdout).toMatch(/Orders sent +300\n +charged +298\n +kept in the archive +2\n/);
}, 60_000);

test('an order that is lost, or charged twice, is unaccounted for', () => {
  const ends = { charged: ['paid', 'twice', 'twice'], archived: ['kept'] };
  expect(unaccountedFor({ sent: ['paid', 'kept', 'lost', 'twice'], ...ends })).toEqual([
    'lost',
    'twice',
  ]);
});
