import { request as forward, type IncomingMessage, type ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

import { draw } from '../orders';

const TROUBLES = ['refuses', 'loses answers', 'lags'] as const;
const TROUBLE_MS = 400;
const ALWAYS_LOST = 0.002;

/** Stands before Azurite's tables. A lagging request arrives even if its sender has given up or died. */
export class FaultyTable {
  /** One for each kind of trouble. */
  readonly faults = TROUBLES.map((trouble) => async (): Promise<void> => {
    this.trouble = trouble;
    await sleep(TROUBLE_MS);
    this.trouble = undefined;
  });

  private trouble: (typeof TROUBLES)[number] | undefined;
  private requests = 0;

  constructor(
    private readonly upstream: URL,
    private readonly seed: number,
    private readonly longestLagMs: number,
  ) {}

  readonly answer = async (
    request: IncomingMessage,
    response: ServerResponse,
  ): Promise<unknown> => {
    const { trouble, upstream } = this;
    const roll = draw(this.seed, 'table', this.requests++);
    const body = await buffer(request);
    if (trouble === 'refuses') return response.writeHead(503).end();
    if (trouble === 'lags') await sleep(roll * this.longestLagMs);

    const { method, url: path, headers } = request;
    const answer = await new Promise<IncomingMessage>((resolve, reject) => {
      const options = { host: upstream.hostname, port: upstream.port, method, path, headers };
      forward(options, resolve).on('error', reject).end(body);
    });
    const answered = await buffer(answer);
    if (roll < (trouble === 'loses answers' ? 0.5 : ALWAYS_LOST)) return response.destroy();
    return response.writeHead(answer.statusCode ?? 500, answer.headers).end(answered);
  };
}
