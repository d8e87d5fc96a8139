import { memoryArchive } from '@holdfast/dlq-archiver';

import { collect } from './support/fixture';
import { store } from './support/records';
import { useTables } from './support/tables';

const tables = useTables();
const [LIVE, STAGING] = ['live.example', 'staging.example'];
const why = 'a test';

const ACTIONS = {
  discard: (archive, filter) => archive.discard({ filter, reason: why }),
  erase: (archive, filter) => archive.erase({ filter, why, inbox: false }),
  prune: (archive, filter) =>
    archive.prune({ ...filter, before: new Date(Date.now() + 1e6), includeArchived: true }),
};

const hostsLeft = async (archive) =>
  (await collect(archive.list({ status: 'archived' }))).map(({ host }) => host);

describe.each([
  ['a table', () => tables.archive],
  ['memory', memoryArchive],
])('in %s that two namespaces share', (_, open) => {
  let archive, ids;
  beforeEach(async () => {
    archive = open();
    ids = await store(archive, [
      { host: LIVE, body: { n: 1 } },
      { host: LIVE, body: { n: 2 } },
      { host: STAGING, body: { n: 2 } },
    ]);
  });

  test.each(Object.entries(ACTIONS))('%s changes nothing until it has a host', async (_, act) => {
    await expect(act(archive, { source: 'orders' })).rejects.toThrow(`${LIVE} and ${STAGING}`);
    expect(await hostsLeft(archive)).toHaveLength(3);

    await act(archive, { source: 'orders', host: STAGING });
    expect(await hostsLeft(archive)).toEqual([LIVE, LIVE]);
  });

  test('a search of bodies needs a host only if it finds records of both', async () => {
    await expect(ACTIONS.erase(archive, { where: { n: '2' } })).rejects.toThrow('with host');
    expect(await ACTIONS.erase(archive, { where: { n: '1' } })).toMatchObject({ erased: 1 });
    const both = { where: { n: '2' }, host: [LIVE, STAGING] };
    expect(await ACTIONS.erase(archive, both)).toMatchObject({ erased: 2 });
  });

  test('ids need no host', async () => {
    expect(await ACTIONS.discard(archive, { id: ids })).toBe(3);
  });
});

test('a namespace and a storage account may share an archive, but two accounts need a host', async () => {
  const { archive } = tables;
  const fromAccount = (host) => store(archive, [{ host, source: 'jobs' }], 'storagequeue');
  await store(archive, [{ host: LIVE }, {}]);
  await fromAccount('one.example');
  expect(await ACTIONS.discard(archive, {})).toBe(3);

  await fromAccount('two.example');
  await expect(ACTIONS.erase(archive, { source: 'jobs' })).rejects.toThrow('one.example and two');
});
