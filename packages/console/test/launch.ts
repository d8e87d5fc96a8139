import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';

export const DIST = path.join(__dirname, '../../../dist');

export interface Launched {
  url: string;
  origin: string;
  token: string;
  stderr(): string;
  /** As Ctrl-C does. Gives the exit code. */
  interrupt(): Promise<number | null>;
}

/** Runs the built `holdfast console`, with none of this machine's settings. */
export const launch = (...args: string[]): Promise<Launched> => launchIn({}, '--no-open', ...args);

export async function launchIn(env: NodeJS.ProcessEnv, ...args: string[]): Promise<Launched> {
  const child = spawn(process.execPath, [path.join(DIST, 'cli.js'), 'console', ...args], {
    cwd: tmpdir(),
    env,
  });
  let stderr = '';
  child.stderr.on('data', (chunk) => (stderr += chunk));
  const closed = once(child, 'close');
  const [url] = await Promise.race([
    once(createInterface(child.stdout), 'line'),
    closed.then(() => Promise.reject(new Error(stderr))),
  ]);
  const { origin, hash } = new URL(url);
  return {
    url,
    origin,
    token: hash.replace('#token=', ''),
    stderr: () => stderr,
    async interrupt() {
      child.kill('SIGINT');
      return (await closed)[0];
    },
  };
}
