import { clearLine, cursorTo } from 'node:readline';

import type { SingleBar } from 'cli-progress';
import { errorLine, maskSecrets, type ErrorDescription, type Logger } from '@holdfast/core';

import { durationText, figure, printable, tell } from '../shared';

/** A bar on standard error, when that is a terminal. Without a total it only counts. */
export class Progress {
  private readonly bar: SingleBar;

  constructor(verb: string, total?: number) {
    const { SingleBar, Format } = require('cli-progress') as typeof import('cli-progress');
    this.bar = new SingleBar({
      barsize: 24,
      barCompleteChar: '█',
      barIncompleteChar: '░',
      clearOnComplete: true,
      // With wrapping left on, a process that is killed leaves the terminal as it found it.
      linewrap: true,
      etaBuffer: 50,
      format(options, { value, progress, eta }, { note }: { note?: string }) {
        if (total === undefined) return `${verb} ${figure(value)}`;
        const left = value > 0 && Number.isFinite(eta) ? `${durationText(eta * 1_000)} left` : '';
        const share = `${figure(value)} of ${figure(Math.max(total, value))}`;
        return `${verb} ${Format.BarFormat(progress, options)} ${share}  ${note ?? left}`;
      },
    });
    this.bar.start(total ?? 0, 0);
  }

  update(done: number, note?: string): void {
    this.bar.update(done, { note });
  }

  /** Shows the bar while `work` runs. */
  async during<Result>(work: Promise<Result>): Promise<Result> {
    try {
      return await work;
    } finally {
      this.bar.stop();
    }
  }
}

/** Writes a line to standard error, over any bar. */
export function interject(line: string): void {
  if (process.stderr.isTTY) {
    cursorTo(process.stderr, 0);
    clearLine(process.stderr, 0);
  }
  tell(printable(maskSecrets(line)));
}

interface LogFields {
  id?: string;
  messageId?: string;
  error?: ErrorDescription;
}

function logLine(fields: LogFields | string, message?: string): void {
  if (typeof fields === 'string') return interject(fields);
  const subject = fields.id ?? fields.messageId;
  const line = subject === undefined ? `${message}.` : `${message} (${subject}).`;
  interject(fields.error ? `${line} ${errorLine(fields.error)}` : line);
}

/** The library's log, as sentences. */
export const terminalLogger: Logger = {
  debug() {},
  info: logLine,
  warn: logLine,
  error: logLine,
  child: () => terminalLogger,
};
