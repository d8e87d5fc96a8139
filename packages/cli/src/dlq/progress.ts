import { errorLine, maskSecrets, type ErrorDescription, type Logger } from '@holdfast/core';

import { durationText, figure, paragraph, showStatus, tell } from '../shared';

const BAR_WIDTH = 24;
const REDRAW_MS = 200;

/** A bar on standard error, when that is a terminal. Without a total it only counts. */
export class Progress {
  private done = 0;
  private note: string | undefined;
  private measuredFrom = { time: performance.now(), done: 0 };

  constructor(
    private readonly verb: string,
    private readonly total?: number,
  ) {}

  /** A `note` says what it is waiting for, and that wait does not count towards the estimate. */
  update(done: number, note?: string): void {
    if (this.note) this.measuredFrom = { time: performance.now(), done };
    this.done = done;
    this.note = note;
  }

  /** Shows the bar while `work` runs. */
  async during<Result>(work: Promise<Result>): Promise<Result> {
    const redrawing = setInterval(() => showStatus(this.text()), REDRAW_MS);
    try {
      return await work;
    } finally {
      clearInterval(redrawing);
      showStatus('');
    }
  }

  private text(): string {
    const { verb, done, measuredFrom } = this;
    if (this.total === undefined) return `${verb} ${figure(done)}`;
    const total = Math.max(this.total, done, 1);
    const bar = '█'.repeat(Math.round((done / total) * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
    const eachMs = (performance.now() - measuredFrom.time) / (done - measuredFrom.done);
    const left = Number.isFinite(eachMs) ? `${durationText(eachMs * (total - done))} left` : '';
    return `${verb} ${bar} ${figure(done)} of ${figure(total)}  ${this.note ?? left}`;
  }
}

/** Prints a line that may hold untrusted text, with secrets masked. */
export function printNotice(line: string): void {
  tell(paragraph(maskSecrets(line)));
}

interface LogFields {
  id?: string;
  messageId?: string;
  error?: ErrorDescription;
}

function logLine(fields: LogFields | string, message?: string): void {
  if (typeof fields === 'string') return printNotice(fields);
  const subject = fields.id ?? fields.messageId;
  const line = subject === undefined ? `${message}.` : `${message} (${subject}).`;
  printNotice(fields.error ? `${line} ${errorLine(fields.error)}` : line);
}

const warned = new Set<string>();

// A command that counts and then drains would otherwise give the same warning twice.
function warnOnce(fields: LogFields | string, message?: string): void {
  const key = typeof fields === 'string' ? fields : `${message} ${fields.id ?? fields.messageId}`;
  if (!warned.has(key)) logLine(fields, message);
  warned.add(key);
}

/** The library's log, as sentences. */
export const terminalLogger: Logger = {
  debug() {},
  info: logLine,
  warn: warnOnce,
  error: logLine,
  child: () => terminalLogger,
};
