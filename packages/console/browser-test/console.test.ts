import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

import { eventually } from '@holdfast/test-support';
import { startLocalBroker } from '@holdfast/testing';
import type { Browser, Page } from 'playwright-core';

import { deadLetter, orders } from '../test/dead-letters';
import { launch, launchIn, type Launched } from '../test/launch';
import { expectAccessible, openTab, pressByKeyboard, startBrowser, tabTo } from './browser';

let browser: Browser;
let page: Page;
let served: Launched;
const faults: string[] = [];

beforeAll(async () => void (browser = await startBrowser()));
afterAll(() => browser?.close());
afterEach(async () => {
  await page.context().close();
  await served.interrupt();
  expect(faults.splice(0)).toEqual([]);
});

async function open(...args: string[]): Promise<void> {
  served = await launch(...args);
  page = await openTab(browser, served.url, faults);
}

type Name = string | RegExp;
const button = (name: Name) => page.getByRole('button', { name, exact: true });
const link = (name: Name) => page.getByRole('link', { name, exact: true });
const heading = (name: Name) => page.getByRole('heading', { name, exact: true }).waitFor();
const sees = (text: Name) => page.getByText(text).first().waitFor();
const visit = (address: string) => page.goto(`${served.origin}/#/${address}`);

async function confirm(name: Name, why?: string): Promise<void> {
  if (why) await page.getByLabel('Why, for').fill(why);
  await page.getByRole('dialog').getByRole('button', { name, exact: true }).click();
}

async function mendPayments(): Promise<void> {
  await button('Bring it up').click();
  await sees('Closed: calls flow');
}

test('the overview says what is wrong, and the incident is ended by keyboard', async () => {
  await open('--demo');
  await heading('“payments” is failing, and 454 failed messages need attention');
  await sees('demo-shop');
  expect(page.url()).toBe(`${served.origin}/#/`);
  const names = await page
    .getByRole('region', { name: 'Queues and subscriptions' })
    .locator('td:first-child')
    .allTextContents();
  expect(names.slice(0, 3)).toEqual(['orders', 'refunds', 'order-events/subscriptions/email']);
  await expectAccessible(page);

  await pressByKeyboard(button('Bring it up'));
  await heading('454 failed messages need attention');
  await pressByKeyboard(button('Archive…'));
  await heading('Archive 86 dead letters?');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  // The focus is back on the button, and the stray Enter has archived nothing.
  await page.keyboard.press('Enter');
  await pressByKeyboard(button('Archive 86 dead letters'));
  await heading('Archived 86 dead letters');

  await pressByKeyboard(link('Back to the overview'));
  await pressByKeyboard(button(/^Replay 86 of refunds/));
  await heading('Replay 86 messages?');
  expect(await page.getByRole('dialog').textContent()).toMatch(/Torefunds.*Namespacedemo-shop/);
  await tabTo(page.getByLabel('Why, for'));
  await page.keyboard.type('Payments is back');
  await page.keyboard.press('Enter');
  await heading('Replayed 86 messages');
  await sees('86 gone from the queue');
  await expectAccessible(page);

  await pressByKeyboard(link('Overview'));
  await heading('368 failed messages need attention');
  await pressByKeyboard(link('Runs'));
  await sees('Payments is back');
  await expectAccessible(page);
  await pressByKeyboard(link('Replay in refunds'));
  await page.getByText('86 gone from the queue').click();
  await expectAccessible(page);
  await link('Next page').click();
  await link('First page').waitFor();
  await eventually(async () => expect(await link(/^refund-/).count()).toBe(36));
});

test('a dialog opens again straight after it was closed', async () => {
  await open('--demo');
  const closings = [() => page.keyboard.press('Escape'), () => pressByKeyboard(button('Close'))];
  await pressByKeyboard(button('Archive…'));
  // The key must come before the browser's next frame, which it does about every other time.
  for (const close of Array(10).fill(closings).flat()) {
    await heading('Archive 86 dead letters?');
    await close();
    await page.keyboard.press('Enter');
  }
  await confirm('Archive 86 dead letters');
  await heading('Archived 86 dead letters');
});

test('causes, the chart and pages each have an address that survives a reload and going back', async () => {
  await open('--demo');
  await link('orders').click();
  await heading('354 messages');
  await expectAccessible(page);

  const first = await page.getByRole('link', { name: /^order-\d+$/ }).allTextContents();
  await link('Next page').click();
  await link('First page').waitFor();
  const second = await page.getByRole('link', { name: /^order-\d+$/ }).allTextContents();
  expect(new Set([...first, ...second]).size).toBe(100);
  await page.goBack();

  await link(/^UnknownCurrency/).click();
  await heading('37 messages');
  const chart = (await page.locator('.u-over').boundingBox())!;
  await page.mouse.move(chart.x + 5, chart.y + 50);
  await page.mouse.down();
  await page.mouse.move(chart.x + chart.width / 3, chart.y + 50, { steps: 4 });
  await page.mouse.up();
  await button(/Remove the filter Until/).waitFor();
  const narrowed = await page.getByRole('heading', { name: /^\d+ messages$/ }).textContent();
  expect(parseInt(narrowed!)).toBeGreaterThan(1);
  expect(parseInt(narrowed!)).toBeLessThan(25);

  // The form holds the same span, in the browser's time zone.
  const brushed = page.url();
  await button('Search').click();
  await page.reload();
  await heading(narrowed!);
  expect(page.url()).toBe(brushed);
  await page.goBack();
  await heading('37 messages');
  await page.goBack();
  await heading('354 messages');
});

test('a customer is found and erased, and is in no address, title or run', async () => {
  await open('--demo');
  const addresses: string[] = [];
  page.on('request', (request) => addresses.push(request.url()));
  page.on('framenavigated', (frame) => addresses.push(frame.url()));
  await link('Messages').click();
  await page.getByLabel('Search by').selectOption('Field equals');
  await page.getByLabel('Field', { exact: true }).fill('customer.id');
  await page.getByLabel('Value', { exact: true }).fill('C-1100');
  await page.keyboard.press('Enter');
  await heading('2 messages');
  await page.reload();
  await button(/customer.id = C-1100/).waitFor();

  await link(/^Dead-letter queue/).click();
  await button(/customer.id = C-1100/).waitFor();
  await page.goBack();
  await button('Erase…').click();
  await heading('Erase 2 messages?');
  await confirm('Erase 2 messages');
  expect(await page.getByLabel('Why, for').evaluate((field) => field.matches(':invalid'))).toBe(
    true,
  );
  await confirm('Erase 2 messages', 'C-1100 asked for it');
  await heading('Erased 2 messages');
  await link('See the run').click();
  await sees('asked for it');

  expect([...addresses, await page.title(), await page.textContent('body')].join()).not.toContain(
    'C-1100',
  );
  await page.goBack();
  await page.goBack();
  await sees('Nothing in the archive matches.');
  await expectAccessible(page);

  await visit('archive?search=unknown');
  await sees('This search is no longer known.');
  expect(await button(/Replay|Erase|Discard/).count()).toBe(0);
});

test("a message's markup is shown as text, and it can be discarded", async () => {
  await open('--demo');
  await link('orders').click();
  await link(/^UnreadableBody/).click();
  await heading('2 messages');
  await link(/^order-\d+$/)
    .first()
    .click();

  const body = await page.getByRole('group', { name: 'The body' }).textContent();
  expect(body).toContain('<img src=x onerror="alert(1)"><script>alert(2)</script>');
  expect(body).toContain('\\u001b[31m\\u202egnp.exe');
  await sees('<b>partner</b>');
  expect(await page.locator('main :is(img, script, b, [href^=javascript])').count()).toBe(0);
  await expectAccessible(page);

  await button('Discard…').click();
  await confirm('Discard 1 message', 'A proxy page');
  await heading('Discarded 1 message');
  await page.goBack();
  await sees(': A proxy page');

  // Even a mistake in the page's own code could not turn text into markup.
  await expect(page.evaluate('document.body.innerHTML = "<b>x</b>"')).rejects.toThrow(
    'TrustedHTML',
  );
  faults.length = 0;
});

test('bodies are fixed, one by hand and the rest by a patch, each after a diff', async () => {
  await open('--demo');
  await mendPayments();
  await link('Look at 37 of orders').click();
  await link('order-10312').click();
  await heading('order-10312');
  await link('Edit').click();
  const editor = page.getByRole('textbox', { name: 'Body' });
  const original = await editor.inputValue();
  await editor.fill(original.slice(1));
  await sees('The edit is not valid JSON.');
  expect(await button(/Replay/).count()).toBe(0);
  await editor.fill(original.replace('EURO', 'USD'));
  await sees('+   "currency": "USD",');
  await page.reload();
  await sees('+   "currency": "USD",');
  expect(
    await page.evaluate(
      'JSON.stringify([localStorage, sessionStorage, history.state, location.href])',
    ),
  ).not.toContain('currency');
  await expectAccessible(page);
  await button('Replay with this edit…').click();
  await confirm('Replay 1 message');
  await sees('1 gone from the queue');
  await page.goBack();
  await page.goBack();
  await sees('Sent in place of the original');

  await page.goBack();
  await heading('36 messages');
  await link('Edit').click();
  await page.getByRole('textbox', { name: 'JSON merge patch' }).fill('{"currency":"EUR"}');
  await sees('-   "currency": "EURO",');
  await page.goBack();
  await heading('36 messages');
  await page.goForward();
  await button('Replay with this edit…').click();
  await confirm('Replay 36 messages');
  await sees('36 gone from the queue');
});

test('a canary that fails stops its replay, and the rest stay in the archive', async () => {
  await open('--demo');
  await button(/^Replay 37 of orders/).click();
  await sees(/The circuit "payments" is (half-)?open/);
  await page.getByLabel('Canary').fill('2');
  await expectAccessible(page);
  await confirm('Replay 37 messages');

  await sees('The canary failed');
  await heading(/^Replayed \d of 37 messages$/);
  await sees(/\d (dead-lettered again|failed again)/);
  await expectAccessible(page);

  // It went on counting after it stopped, so its run knows what is left.
  await link('See the run').click();
  await sees('37 matched');
  await sees(/\d\d not reached/);
});

test('a replay goes on when its tab closes, and is stopped from another', async () => {
  await open('--demo');
  await mendPayments();
  await button(/^Replay 312 of orders/).click();
  await page.getByLabel('Canary').fill('1');
  await page.getByLabel('messages a second').fill('3');
  await confirm('Replay 312 messages');
  await heading('Replaying 312 messages');

  const closing = page;
  page = await closing.context().newPage();
  await closing.close();
  await visit('');
  await link('Watch or stop it').click();
  const sent = async () => Number(await page.getByRole('progressbar').getAttribute('value'));
  const before = await sent();
  await eventually(async () => expect(await sent()).toBeGreaterThan(before + 1));
  await expectAccessible(page);
  await button('Stop').click();
  await sees('It was stopped.');

  const left = 354 - (await sent());
  await visit('archive?source=orders');
  await heading(`${left} messages`);
  await link('Runs').click();
  await link('Replay in orders').first().click();
  await sees(`${354 - left} sent`);
  expect(await page.getByRole('region', { name: 'Totals' }).textContent()).not.toMatch(
    /matched|not reached/,
  );
});

test('a replay does not seem to go on once its console has stopped', async () => {
  await open('--demo');
  await button(/^Replay 312 of orders/).click();
  await confirm('Replay 312 messages');
  await button('Stop').waitFor();
  // The page must not hear that the job has ended.
  await page.route('**/api/jobs', (route) => route.abort());
  await served.interrupt();

  await sees('If the console has stopped, so has this job.');
  expect(await button('Stop').count()).toBe(0);
  await page.evaluate('location.hash = "#/runs"');
  await heading('Runs');
  expect(await link('Watch or stop it').count()).toBe(0);
});

test('a step in doubt is held back until someone has checked it', async () => {
  await open('--demo');
  await link('orders').click();
  await link(/^OutcomeUnknown/).click();
  await link('order-20000').click();
  await sees('In doubt');
  await expectAccessible(page);
  await button('It took effect…').click();
  await page.getByLabel('Its result').fill('"charge-1"');
  await confirm('Mark as finished');
  await page.getByText('In doubt', { exact: true }).waitFor({ state: 'detached' });

  await button('Replay…').click();
  await heading('Nothing to replay');
  await page.getByLabel('I have checked them').check();
  await confirm('Replay 1 message');
  // The payment API is still down, so only skipping the charge lets it through.
  await sees('1 gone from the queue');
});

test('retries are cancelled and hurried, and a circuit is isolated and reset', async () => {
  await open('--demo');
  await button(/^Isolate payments/).click();
  await expectAccessible(page);
  await confirm('Isolate');
  await sees('Isolated by an operator');

  await link(/^Waiting: \d+ of orders/).click();
  await link(/^order-\d+$/)
    .first()
    .waitFor();
  await expectAccessible(page);
  await button('Hurry all…').click();
  await confirm(/^Hurry \d+ retries$/);
  await heading(/^Hurried [1-9]/);
  // The circuit is isolated, so they wait again.
  await eventually(async () => {
    await visit('retries?source=orders');
    await button('Refresh').click();
    await link(/^order-\d+$/)
      .nth(10)
      .waitFor({ timeout: 3_000 });
  });
  await button('Cancel all…').click();
  await confirm(/^Cancel \d+ retries$/, 'The sale is off');
  await heading(/^Cancelled [1-9]/);
  await visit('archive?source=orders&status=discarded');
  await link(/^RetryCancelled/).waitFor();

  await visit('');
  await button('Bring it up').click();
  await link(/^Waiting: \d+ of orders/).waitFor();
  await button(/^Reset payments/).click();
  await confirm('Reset');
  await heading(/^(Hurry \d+ retr|Nothing to hurry)/);
  await page.keyboard.press('Escape');
  await sees('Closed: calls flow');
});

test('dead letters are read in their queue, and a read-only console offers no action', async () => {
  await open('--demo', '--read-only');
  await sees('What to do');
  await sees('Read-only');
  const actions = () =>
    page
      .getByRole('button', { name: /…$|Bring it up/ })
      .or(link('Edit'))
      .count();
  expect(await actions()).toBe(0);
  await link('refunds').click();
  await heading('86 messages');
  await expectAccessible(page);
  await link('refund-10355').click();
  await sees('"orderId": "order-10355"');
  expect(await actions()).toBe(0);
  await visit('archive');
  await heading('368 messages');
  expect(await actions()).toBe(0);
});

test('missing rights, no storage account, no token and a stopped console each say what to do', async () => {
  const broker = await startLocalBroker({ queues: { orders: {} } });
  const listenOnly = ['--connection', broker.connectionStringWith({ rights: ['Listen'] })];
  try {
    await open(...listenOnly);
    await sees('Name the sources instead');
    await sees('--source');
    await expectAccessible(page);
    await served.interrupt();
    await sees('The console does not answer.');
    await sees('Nothing is lost.');

    served = await launch(...listenOnly, '--source', 'orders');
    await page.goto(served.origin);
    await sees('Open the address that "holdfast console" printed');
    await expectAccessible(page);
    await page.goto(served.url);
    await heading('No failed message needs attention');
    await link('Messages').click();
    await heading('orders');
    await sees('No dead letter in the queue matches.');
    await link('Runs').click();
    await sees('Start the console again with --storage');
    expect(await button('Try again').count()).toBe(0);

    broker.deleteEntity('orders');
    await link('Overview').click();
    await heading('Not everything could be read');
    await sees('"holdfast doctor" checks the set-up.');
  } finally {
    await broker.close();
  }
});

test('a long count fills in as it goes, and the first page does not wait for it', async () => {
  const broker = await startLocalBroker({ queues: { orders: {} } });
  try {
    await deadLetter(broker, orders(2_500));
    await open('--connection', broker.connectionString);
    await heading('2,500 failed messages need attention');
    broker.setLatency(700);
    await link('orders').click();

    await link('Next page').waitFor();
    await heading(/^[\d,]+\+ messages$/);
    await sees('Still counting');
    broker.setLatency(0);
    await heading('2,500 messages');
  } finally {
    await served.interrupt();
    await broker.close();
  }
});

// Only on Linux does BROWSER name the program that is opened.
(process.platform === 'linux' ? test : test.skip)(
  'the browser is opened at an address that works once',
  async () => {
    const folder = mkdtempSync(path.join(tmpdir(), 'holdfast-browser-'));
    const script = path.join(folder, 'browser');
    writeFileSync(script, '#!/bin/sh\necho "$1" > "$0.address"\n', { mode: 0o700 });
    served = await launchIn({ PATH: process.env.PATH, BROWSER: script }, '--demo');
    const address = await eventually(
      () => /^http\S+(?=\n)/.exec(readFileSync(`${script}.address`, 'utf8'))![0],
    );
    rmSync(folder, { recursive: true });

    expect(address).not.toContain(served.token);
    page = await openTab(browser, address, faults);
    await sees('What to do');
    await page.context().close();
    page = await openTab(browser, address, faults);
    await sees('Open the address that "holdfast console" printed');
  },
);
