import type { ServerResponse } from 'node:http';

import { failureOf, statusOf, type Failure } from './failure';

/** One line of a streamed answer. Any number of `partial` lines come before one of the others. */
export type Line<Result> = { partial: Result } | { result: Result } | { failure: Failure };

const STREAM_TYPE = 'application/x-ndjson';
const PAUSE_MS = { first: 4, longest: 200 };

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // The browser then refuses to parse any string as HTML, whatever the page's code does.
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
];

/** On every answer. */
export const SAFETY_HEADERS = new Map([
  ['Content-Security-Policy', POLICY.join('; ')],
  ['X-Content-Type-Options', 'nosniff'],
  ['Referrer-Policy', 'no-referrer'],
  ['Cache-Control', 'no-store'],
  ['Cross-Origin-Opener-Policy', 'same-origin'],
  ['Cross-Origin-Resource-Policy', 'same-origin'],
]);

/** The answer to one call: plain JSON or, if the caller accepts it, a stream of results so far. */
export class Reply {
  private readonly streams: boolean;
  private waiting: unknown;
  private pause?: NodeJS.Timeout;
  private pauseMs = PAUSE_MS.first;

  constructor(private readonly response: ServerResponse) {
    this.streams = response.req.headers.accept === STREAM_TYPE;
    response.once('close', () => clearTimeout(this.pause));
  }

  /** The first is sent at once. After that, the latest is sent after each pause, and the pauses grow. */
  partial(result: unknown): void {
    if (!this.streams || this.response.writableEnded || this.response.destroyed) return;
    this.waiting = result;
    if (!this.pause) this.flush();
  }

  result(result: unknown): void {
    this.end(200, this.streams ? { result } : result);
  }

  failure(error: unknown): void {
    const failure = failureOf(error);
    // What is left of the request's body is not worth reading.
    if (!this.response.req.complete && !this.response.headersSent)
      this.response.setHeader('Connection', 'close');
    this.end(statusOf(failure), { failure });
  }

  private flush(): void {
    this.pause = undefined;
    if (this.waiting === undefined) return;
    if (!this.response.writableNeedDrain) {
      this.write(200, { partial: this.waiting });
      this.waiting = undefined;
    }
    this.pause = setTimeout(() => this.flush(), this.pauseMs);
    this.pauseMs = Math.min(this.pauseMs * 1.5, PAUSE_MS.longest);
  }

  private end(status: number, value: unknown): void {
    clearTimeout(this.pause);
    this.write(status, value);
    this.response.end();
  }

  private write(status: number, value: unknown): void {
    const line = `${JSON.stringify(value)}\n`;
    const type = this.streams ? STREAM_TYPE : 'application/json';
    if (!this.response.headersSent) this.response.writeHead(status, { 'Content-Type': type });
    this.response.write(line);
  }
}
