import { execFileSync } from 'node:child_process';

import { buildSync } from 'esbuild';

let seen;

beforeAll(() => {
  const { outputFiles } = buildSync({
    entryPoints: [require.resolve('./program.ts')],
    bundle: true,
    platform: 'node',
    write: false,
  });
  const options = { input: outputFiles[0].text, timeout: 60_000 };
  seen = JSON.parse(String(execFileSync(process.execPath, options)));
});

test('timers fire in order, with promises settled between them', () => {
  expect(seen.timers).toEqual([
    'promise 10',
    'same moment 10',
    'interval 22',
    'late 30',
    'refreshed 40',
    'interval 44',
    'TimeoutError 50',
  ]);
});

test('no time passes while bytes are on their way', () => {
  expect(seen.request).toEqual({ length: 5_000_000, tookMs: 3_600_000 });
});

test('dates follow virtual time until it is stopped', () => {
  expect(seen.date).toBe('1970-01-01T02:00:00.050Z');
  expect(Math.abs(seen.afterStop - Date.now())).toBeLessThan(60_000);
});
