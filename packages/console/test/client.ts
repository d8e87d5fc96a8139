import { eventually } from '@holdfast/test-support';

import type { Job } from '../src';

/** Calls a console as its page does, and keeps every answer's text. */
export function clientOf(url: string) {
  const { origin, hash } = new URL(url);
  const headers = {
    authorization: `Bearer ${hash.replace('#token=', '')}`,
    origin,
    'content-type': 'application/json',
  };
  const answers: string[] = [];

  async function call(path: string, request?: RequestInit) {
    const text = await (await fetch(`${origin}/api/${path}`, { headers, ...request })).text();
    answers.push(text);
    return JSON.parse(text);
  }
  const get = (name: string, query: Record<string, string> = {}) =>
    call(`${name}?${new URLSearchParams(query)}`);
  const post = (name: string, input: object) =>
    call(name, { method: 'POST', body: JSON.stringify(input) });

  const ended = ({ id }: Job): Promise<Job> =>
    eventually(async () => {
      const job = (await get('jobs')).find((one: Job) => one.id === id);
      expect(job.endedAt).toBeDefined();
      return job;
    });

  async function start(intent: object, settings: object = {}): Promise<Job> {
    const preview = await post('preview', intent);
    expect(preview).toMatchObject({ id: expect.any(String) });
    return post('start', { preview: preview.id, ...settings });
  }
  return {
    get,
    post,
    start,
    ended,
    answers,
    run: (intent: object, settings?: object) => start(intent, settings).then(ended),
  };
}
