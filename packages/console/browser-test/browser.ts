import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';

import type { AxeResults } from 'axe-core';
import { chromium, type Browser, type Locator, type Page } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const MAX_TABS = 150;

function findChromium(): string {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = process.env.HOLDFAST_CHROMIUM ?? onPath.find(existsSync);
  if (found) return found;
  throw new Error(
    'These tests need Chromium. Put it on the PATH, or set HOLDFAST_CHROMIUM to its file.',
  );
}

export const startBrowser = (): Promise<Browser> =>
  chromium.launch({
    executablePath: findChromium(),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });

/** A tab at the narrowest width that the page supports. `faults` gathers what no test should cause. */
export async function openTab(browser: Browser, url: string, faults: string[]): Promise<Page> {
  const context = await browser.newContext({
    viewport: { width: 1_000, height: 800 },
    timezoneId: 'Europe/Berlin',
  });
  context.setDefaultTimeout(45_000);
  context.on('weberror', (error) => faults.push(String(error.error())));
  context.on('dialog', (dialog) => faults.push(`A script opened: ${dialog.message()}`));
  context.on(
    'console',
    (line) => /Content Security|Trusted/i.test(line.text()) && faults.push(line.text()),
  );
  context.on(
    'request',
    (request) =>
      new URL(request.url()).hostname === '127.0.0.1' || faults.push(`It fetched ${request.url()}`),
  );
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

const axeSource = readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8');

/** axe-core's rules, in light and dark, and nothing wider than the window. */
export async function expectAccessible(page: Page): Promise<void> {
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axeSource);
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations, passes } = await page.evaluate<AxeResults>('axe.run()');
    expect(passes.map(({ id }) => id)).toContain('color-contrast');
    expect(
      violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`),
      ),
    ).toEqual([]);
  }
  expect(await page.evaluate('document.documentElement.scrollWidth <= innerWidth')).toBe(true);
}

/** Reaches the element by Tab alone. */
export async function tabTo(target: Locator): Promise<void> {
  await target.waitFor();
  for (let presses = 0; presses < MAX_TABS; presses++) {
    if (await target.evaluate((element) => element.matches(':focus'))) return;
    await target.page().keyboard.press('Tab');
  }
  throw new Error(`Tab does not reach ${target}.`);
}

export async function pressByKeyboard(target: Locator): Promise<void> {
  await tabTo(target);
  await target.page().keyboard.press('Enter');
}
