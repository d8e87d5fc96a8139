import { randomBytes } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';

import { TableClient } from '@azure/data-tables';
import { editableText, previewEdit, recordHistory } from '@holdfast/dlq-archiver';
import { answerError } from '@holdfast/test-support';

import { collect, numbered, useArchiveFixture } from './support/fixture';
import { skippingClock } from './support/skipping-clock';

const fixture = useArchiveFixture();

const BEFORE = '{"id":12345678901234567890,"amount":10.50,"to":"Zoe"}';
const AFTER = '{"id":12345678901234567890,"amount":10.50,"to":"Zoë"}';
const patch = { to: 'Zoë' };

const bodiesSent = async () => (await fixture.peek()).map(({ body }) => String(body));
const rawRows = () =>
  collect(
    TableClient.fromConnectionString(fixture.azurite.connectionString, fixture.tableName, {
      allowInsecureConnection: true,
    }).listEntities(),
  );

function dotNet(element, code, bytes) {
  const namespace = 'http://schemas.microsoft.com/2003/10/Serialization/';
  const named = (type, name) => Buffer.from([type, name.length, ...Buffer.from(name)]);
  const head = Buffer.from([code, 0, 0, 0, 0]);
  head.writeUInt32LE(bytes.length, 1);
  return Buffer.concat([named(0x40, element), named(0x08, namespace), head, bytes]);
}

const gzipped = { applicationProperties: { 'Content-Encoding': 'gzip' } };

test.each([
  ['UTF-8', (text) => Buffer.from(text)],
  ['UTF-8 with a mark', (text) => Buffer.from(`\uFEFF${text}`)],
  ['UTF-16 with a mark', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  [
    'declared UTF-16',
    (text) => Buffer.from(text, 'utf16le'),
    { contentType: 'a/b; charset=utf-16' },
  ],
  ['Latin-1', (text) => Buffer.from(text, 'latin1'), { contentType: 'a/b; charset=iso-8859-1' }],
  ['gzip', (text) => gzipSync(text), gzipped],
  ['a .NET string', (text) => dotNet('string', 0x9d, Buffer.from(text))],
  ['gzip in .NET bytes', (text) => dotNet('base64Binary', 0xa3, gzipSync(text)), gzipped],
])(
  'a patched body is sent as %s again, and the original stays',
  async (_form, encode, fields = {}) => {
    const [{ id }] = await fixture.archived([{ messageId: 'm', body: encode(BEFORE), ...fields }]);

    expect(await fixture.replay({ patch })).toMatchObject({ sent: 1 });

    expect((await fixture.peek())[0].body).toEqual(encode(AFTER));
    expect((await fixture.archive.get(id)).message.body).toEqual(encode(BEFORE));
    expect((await recordHistory({ archive: fixture.archive, id })).edit.text).toBe(AFTER);
  },
);

test('an AMQP string stays one', async () => {
  await fixture.archived([{ bodyType: 'value', body: BEFORE }]);

  await fixture.replay({ patch });

  expect((await fixture.peek())[0]._rawAmqpMessage).toMatchObject({
    bodyType: 'value',
    body: AFTER,
  });
});

test('what a patch cannot change is not sent, and the preview and the dry run say why', async () => {
  const bodies = [
    [{ body: Buffer.from(BEFORE) }, undefined],
    [{ body: Buffer.from('{ "to": "李" }') }, 'changes nothing'],
    [{ body: Buffer.from('[1]') }, 'not a JSON object'],
    [{ body: Buffer.from('{"to":') }, 'not a JSON object'],
    [{ body: Buffer.from([0xff, 0x00]) }, 'not text in the charset'],
    [{ body: Buffer.from(BEFORE), contentType: 'a/b; charset=latin1' }, 'cannot be written'],
    [{ bodyType: 'value', body: { to: 'Zoe' } }, 'AMQP map'],
  ];
  await fixture.archived(bodies.map(([message]) => message));
  const options = { archive: fixture.archive, patch: { to: '李' } };

  const previews = await collect(previewEdit(options));

  expect(previews.map(({ problem }) => problem)).toEqual(
    bodies.map(([, problem]) => problem && expect.stringContaining(problem)),
  );
  expect(previews[0].diff.filter(({ kind }) => kind !== 'same')).toEqual([
    { kind: 'removed', text: '  "to": "Zoe"' },
    { kind: 'added', text: '  "to": "李"' },
  ]);
  expect(await fixture.replay({ ...options, dryRun: true })).toMatchObject({
    pending: 1,
    notEdited: 6,
  });
  expect(await fixture.replay(options)).toMatchObject({ matched: 7, sent: 1, notEdited: 6 });
  expect(await fixture.entries({ status: 'archived' })).toHaveLength(6);
});

test("an edit is held back where its handler's own key may have gone unrecorded", async () => {
  const stepsId = 'a'.repeat(32);
  const typed = (holdfastErrorType) => ({ holdfastErrorType, holdfastFailedAttempts: 1 });
  const letters = [
    [true, 'MaxDeliveryCountExceeded'],
    [true, 'TTLExpiredException'],
    [true, 'MessageExpired', typed('MessageExpired')],
    [true, 'RetriesExhausted', typed('NoVerdict')],
    [false, 'MaxDeliveryCountExceeded', { holdfastStepsId: stepsId }],
    [false, 'PermanentError', typed('PermanentError')],
    [false, 'UnreadableBody', typed('UnreadableBodyError')],
    [false, 'System.NullReferenceException'],
  ];
  await fixture.archived(numbered(8, (n) => ({ reason: letters[n][1], stamp: letters[n][2] })));
  const options = { patch, includeExpired: true };

  const previews = await collect(previewEdit({ archive: fixture.archive, patch }));

  expect(previews.map(({ caution }) => Boolean(caution))).toEqual(letters.map(([held]) => held));
  expect(await fixture.replay(options)).toMatchObject({ sent: 4, unknownKey: 4 });
  expect(await fixture.replay({ ...options, includeUnknownKey: true })).toMatchObject({ sent: 4 });
});

test('a whole new body goes back on one line, unless it is unchanged or no JSON', async () => {
  const [{ id }] = await fixture.archived([{ body: Buffer.from(BEFORE) }]);
  const text = await editableText({ archive: fixture.archive, id });
  const send = (body) => fixture.replay({ filter: { id }, body });

  expect((await send(`${text}\n`)).editProblems).toEqual({ 'The edit changes nothing.': 1 });
  expect((await send(text.slice(0, -1))).editProblems).toEqual({
    'The edit is not valid JSON.': 1,
  });
  await expect(fixture.replay({ body: AFTER })).rejects.toThrow('filter.id must name one');
  for (const bad of ['[1]', { amount: NaN }, { at: [new Date(NaN)] }, { id: 1n }])
    await expect(fixture.replay({ patch: bad })).rejects.toThrow('a JSON object');
  expect(await bodiesSent()).toEqual([]);

  await send(`${text.replace('Zoe', 'Zoë')}\n`);
  expect(await bodiesSent()).toEqual([AFTER]);
});

test("large edits are stored within Azure's limits, or refused", async () => {
  fixture.broker.createQueue('large', { maxMessageBytes: 2 ** 22 });
  const json = (bytes) => Buffer.from(JSON.stringify({ file: randomBytes(bytes).toString('hex') }));
  const sizes = [...Array(14).fill(215_000), 400_000];
  await fixture.deadLetter(
    sizes.map((size) => ({ body: json(size) })),
    { to: 'large' },
  );
  await fixture.drain({ queueName: 'large' });

  const { sent, editProblems } = await fixture.replay({ patch });

  expect([sent, Object.keys(editProblems)]).toEqual([14, [expect.stringContaining('too large')]]);
  const [{ id }] = await fixture.entries({ status: 'replayed' });
  const { edit } = await recordHistory({ archive: fixture.archive, id });
  expect(edit.text).toBe((await bodiesSentTo('large'))[0]);
});

const bodiesSentTo = async (queue) => (await fixture.peek(queue)).map(({ body }) => String(body));

describe('only one version is ever sent', () => {
  /** The table fails between the send and the mark, as if the process had been killed there. */
  async function crashAfterSending(options) {
    fixture.proxy.intercept = ({ body }, response) =>
      body.includes('replayedAt') && answerError(response, 403, 'No');
    await fixture.replay({ ...options, leaseMs: 1_000 });
    fixture.proxy.comeBack();
    const clock = skippingClock();
    await clock.advance(1_000);
    return (later) => fixture.replay({ ...later, clock });
  }

  test('by replays that race with different edits', async () => {
    await fixture.archived(numbered(60));

    const edits = [{ patch: { v: 1 } }, { patch: { v: 2 } }, {}];
    await Promise.all(
      edits.map((edit) => fixture.replay({ ...edit, ratePerSecond: 80, clock: skippingClock() })),
    );

    const sent = (await bodiesSent()).map((body) => JSON.parse(body));
    expect(sent.map(({ n }) => n).sort((a, b) => a - b)).toEqual([...Array(60).keys()]);
    const stored = (await rawRows())
      .filter(({ edit0 }) => edit0)
      .map(({ edit0 }) => gunzipSync(edit0));
    expect(stored.map(String).sort()).toEqual(
      sent
        .filter(({ v }) => v)
        .map((one) => JSON.stringify(one))
        .sort(),
    );
  });

  test.each([{}, { patch }])('after an edit was cut short, by a replay with %j', async (edit) => {
    await fixture.archived([{ body: Buffer.from(BEFORE) }]);
    const replay = await crashAfterSending({ patch });

    expect(await replay({ patch: { to: 'Bo' } })).toMatchObject({ sent: 0, notEdited: 1 });
    expect(await replay(edit)).toMatchObject({ sent: 1 });
    expect(await replay({ filter: { status: 'replayed' } })).toMatchObject({ matched: 1 });

    const copies = await fixture.peek();
    expect(new Set(await bodiesSent())).toEqual(new Set([AFTER]));
    expect(copies[1].messageId).toBe(copies[0].messageId);
  });

  test('after the original may have gone, or has', async () => {
    await fixture.archived([{ body: Buffer.from(BEFORE) }]);
    const replay = await crashAfterSending({});

    expect(await replay({ patch })).toMatchObject({ notEdited: 1 });
    await replay({});
    const later = skippingClock();
    await later.advance(5_000);
    const again = { patch, filter: { status: 'replayed' }, clock: later };
    expect(await fixture.replay(again)).toMatchObject({ notEdited: 1 });

    expect(await bodiesSent()).toEqual([BEFORE, BEFORE]);
  });

  test('after a send that timed out, though the next try was refused outright', async () => {
    await fixture.archived([{ body: Buffer.from(BEFORE) }]);
    const { broker } = fixture;
    // The SDK makes two tries of its own.
    broker.refuse({ operation: 'send', error: 'ServiceTimeout', times: 2 });
    const refusal = broker.refuse({ operation: 'send', error: 'UnauthorizedAccess' });
    await expect(fixture.replay({ patch })).rejects.toThrow();
    refusal.dispose();

    expect(await fixture.replay({ patch: { to: 'Bo' } })).toMatchObject({ notEdited: 1 });
  });

  test('but an edit that the broker refused leaves the record as it was', async () => {
    fixture.broker.createQueue('small', { maxMessageBytes: 2_000 });
    const before = await fixture.archived([{ body: Buffer.from(BEFORE) }]);

    const tooLarge = { patch: { to: 'x'.repeat(5_000) }, target: 'small' };
    expect(await fixture.replay(tooLarge)).toMatchObject({ failed: 1 });

    expect(await fixture.entries()).toEqual(before);
    await fixture.replay({ patch });
    expect(await bodiesSent()).toEqual([AFTER]);
  });

  test('and a release that knows no edits finds the record claimed for ever', async () => {
    await fixture.archived([{ body: Buffer.from(BEFORE) }]);
    await fixture.replay({ patch });

    const row = (await rawRows()).find(({ editedIn }) => editedIn);
    expect([row.format, row.claimedUntil.getUTCFullYear()]).toEqual([1, 9999]);
    expect(await fixture.archive.prune({ before: new Date(Date.now() + 1_000) })).toBe(1);
  });
});

test('erasing by a value that only the edit has leaves no trace of the message', async () => {
  await fixture.archived([{ messageId: 'order-77', body: Buffer.from(BEFORE) }]);
  await fixture.replay({ patch, filter: { messageId: 'order-77', where: { to: 'Zoe' } } });

  await fixture.archive.erase({ filter: { where: { to: 'Zoë' } }, why: 'asked', inbox: false });

  const rows = await rawRows();
  expect(rows.map(({ kind }) => kind)).toEqual(['erase', 'replay']);
  expect(JSON.stringify(rows)).not.toMatch(/Zo|order-77/);
});

describe('keepMessageId', () => {
  test('sends under the first id, and its canary is not confused by the record itself', async () => {
    await fixture.archived(numbered(2));
    await fixture.replay({ keepMessageId: true, filter: { messageId: 'm-0' } });
    expect(await fixture.peek()).toMatchObject([{ messageId: 'm-0' }]);

    await fixture.work(() => {});
    const { sent, stopped } = await fixture.replay({ keepMessageId: true });
    expect([sent, stopped]).toEqual([1, undefined]);
  });

  test('is refused wherever duplicate detection may drop the message', async () => {
    fixture.broker.createQueue('unique', { duplicateDetectionWindowMs: 60_000 });
    fixture.broker.createQueue('relay', { forwardTo: 'unique' });
    const before = await fixture.archived(numbered(1));
    const connection = fixture.broker.connectionStringWith({ rights: ['Send', 'Listen'] });
    const keeping = (options) => fixture.replay({ keepMessageId: true, ...options });

    await expect(keeping({ target: 'unique' })).rejects.toThrow('unique detects duplicates');
    await expect(keeping({ target: 'relay' })).rejects.toThrow('relay forwards');
    await expect(keeping({ connection })).rejects.toThrow('Manage right');

    expect(await fixture.entries()).toEqual(before);
  });
});
