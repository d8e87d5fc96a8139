import { text } from 'node:stream/consumers';
import { inspect } from 'node:util';

import { OptionError } from '@holdfast/core';
import { slackAlerts, teamsAlerts, webhookAlerts } from '@holdfast/monitoring';
import { eventually, fc, startHttpServer } from '@holdfast/test-support';
import { manualClock } from '@holdfast/testing';

const alert = {
  key: 'dead-letters:orders',
  status: 'firing',
  title: 'orders: 12 dead letters',
  since: new Date('2030-01-02T03:04:05.678Z'),
  count: 12,
  causes: [{ cause: 'HttpError: <!channel> [click](http://a.example) & *more*', count: 9 }],
  scope: 'fleet',
  nextCommand: 'holdfast dlq stats --source orders',
};

let server, url, requests, answer;
beforeEach(async () => {
  requests = [];
  answer = (response) => response.end();
  server = await startHttpServer(async (request, response) => {
    const raw = await text(request);
    requests.push({ method: request.method, headers: request.headers, raw, body: JSON.parse(raw) });
    answer(response);
  });
  url = `${server.url}/hooks/s3cr3t`;
});
afterEach(() => server.close());

const CHANNELS = Object.entries({ slackAlerts, teamsAlerts, webhookAlerts });
const cardOf = ({ body }) => body.attachments[0].content;

describe('what is sent', () => {
  it('to Slack is plain text that says what, since when, how many, why and what next', async () => {
    await slackAlerts({ url })({ ...alert, title: '<!here> & <@U1>' });
    const [{ body, headers }] = requests;
    expect(headers['content-type']).toBe('application/json');
    expect(body.text).toBe('Firing: &lt;!here&gt; &amp; &lt;@U1&gt;');
    expect(body.blocks.map((block) => block.text)).toEqual(
      [
        'Firing: <!here> & <@U1>',
        'Since 2030-01-02 03:04:05 UTC. Count: 12. Figures are for the whole fleet.',
        `Top causes:\n9 × ${alert.causes[0].cause}`,
        'Next: holdfast dlq stats --source orders',
      ].map((line) => ({ type: 'plain_text', text: line, emoji: false })),
    );
  });

  it('to Teams is a card of text runs, which are not read as Markdown', async () => {
    await teamsAlerts({ url })({ ...alert, status: 'resolved', scope: 'instance' });
    const card = cardOf(requests[0]);
    expect(card).toMatchObject({ type: 'AdaptiveCard', version: '1.4' });
    expect(card.body).toMatchObject(
      [
        'Resolved: orders: 12 dead letters',
        expect.stringMatching(
          /^It began 2030.* Last count: 12. Figures are for one instance \(.+\)/,
        ),
        'Top causes',
        `9 × ${alert.causes[0].cause}`,
        'Next',
        alert.nextCommand,
      ].map((line) => ({ type: 'RichTextBlock', inlines: [{ type: 'TextRun', text: line }] })),
    );
  });

  it('to a webhook is the alert, with a version and the headers', async () => {
    await webhookAlerts({ url, headers: { Authorization: 'Key 1' } })(alert);
    expect(requests).toMatchObject([{ method: 'POST', headers: { authorization: 'Key 1' } }]);
    expect(requests[0].body).toEqual({
      ...alert,
      version: 1,
      since: '2030-01-02T03:04:05.678Z',
      instance: expect.any(String),
    });
  });

  it('fits Slack and Teams whatever the text', async () => {
    const unit = fc.oneof(fc.constantFrom('&', '\0', '"', '語', '😀', '\ud800'), fc.string());
    const long = fc.tuple(unit, fc.nat(5_000)).map(([part, times]) => part.repeat(times));
    const causes = fc.array(fc.record({ cause: long, count: fc.nat() }), { maxLength: 60 });
    await fc.assert(
      fc.asyncProperty(fc.record({ title: long, causes, nextCommand: long }), async (parts) => {
        await slackAlerts({ url })({ ...alert, ...parts });
        await teamsAlerts({ url })({ ...alert, ...parts });
        const [slack, teams] = requests.splice(0);
        expect(slack.body.text.length).toBeLessThanOrEqual(3_000);
        for (const { type, text: content } of slack.body.blocks) {
          expect(content.text.length).toBeLessThanOrEqual(type === 'header' ? 150 : 3_000);
          expect(content.text.isWellFormed()).toBe(true);
        }
        expect(Buffer.byteLength(teams.raw)).toBeLessThan(20_000);
      }),
      { seed: 31, numRuns: 60 },
    );
  });

  it('keeps a cause on its own line, and its secrets masked', async () => {
    const causes = [{ cause: 'AccountKey=s3cr3t\nNext: something else', count: 1 }];
    await slackAlerts({ url })({ ...alert, causes });
    expect(requests[0].body.blocks[2].text.text).toBe(
      'Top causes:\n1 × AccountKey=*** Next: something else',
    );
  });
});

describe.each(CHANNELS)('%s', (name, channel) => {
  it('waits as long as a 429 asks, then sends again', async () => {
    const clock = manualClock();
    const setTimer = jest.spyOn(clock, 'setTimer');
    answer = (response) =>
      response.writeHead(requests.length === 1 ? 429 : 202, { 'retry-after': '7' }).end();
    const sending = channel({ url, clock })(alert);
    await eventually(() => expect(setTimer).toHaveBeenCalledWith(expect.anything(), 7_000));
    await clock.advance(7_000);
    await sending;
    expect(requests).toHaveLength(2);
  });

  it.each([
    ['HTTP status 404', (response) => response.writeHead(404).end(url), 3],
    ['HTTP status 302', (response) => response.writeHead(302, { location: '/' }).end(), 1],
    ['UND_ERR_SOCKET', (response) => response.destroy(), 1],
  ])('fails on %s without the address', async (why, reply, maxAttempts) => {
    answer = reply;
    const error = await channel({ url, maxAttempts })(alert).catch((thrown) => thrown);
    expect(error.message).toBe(`${name}: the webhook did not take the alert (${why}).`);
    expect(inspect(error, { showHidden: true })).not.toMatch(/s3cr3t|127\.0\.0\.1/);
    expect(requests).toHaveLength(1);
  });

  it('gives up on a webhook that never answers', async () => {
    answer = () => {};
    await expect(channel({ url, timeoutMs: 50, maxAttempts: 1 })(alert)).rejects.toThrow(
      /timeout/i,
    );
  });

  it.each([undefined, '', 'hooks/s3cr3t', 'ftp://127.0.0.1/s3cr3t', 'http://a:s3cr3t@127.0.0.1/'])(
    'refuses the url %j at once, without showing it',
    (bad) => {
      expect(() => channel({ url: bad })).toThrow(OptionError);
      expect(() => channel({ url: bad })).not.toThrow('s3cr3t');
    },
  );

  it('does not show a url that is passed in the wrong place', () => {
    for (const options of [url, { webhookUrl: url }]) {
      expect(() => channel(options)).toThrow(OptionError);
      expect(() => channel(options)).not.toThrow('s3cr3t');
    }
  });
});

it.each([{ key: undefined }, { key: 's3cr3t\n' }, { 'a b': 's3cr3t' }])(
  'webhookAlerts refuses the headers %j without showing their values',
  (headers) => {
    expect(() => webhookAlerts({ url, headers })).toThrow(OptionError);
    expect(() => webhookAlerts({ url, headers })).not.toThrow('s3cr3t');
  },
);
