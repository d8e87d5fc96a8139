import { errorLine, safeText, type ErrorDescription, type LoggerOption } from '@holdfast/core';

import { addProblem } from '../api/listing';
import { newId } from '../api/recent';
import { failureOf, Refusal, type Failure } from '../server/failure';
import type { Action, Preview, Progress, Settings } from './plan';
import type { Previewed } from './previews';

/** Work that this console is doing or has done. It runs in the server, so it survives closing the tab. */
export interface Job extends Progress {
  id: string;
  action: Action;
  preview: Preview;
  state: 'running' | 'stopping' | 'finished' | 'stopped' | 'failed';
  startedAt: Date;
  endedAt?: Date;
  failure?: Failure;
  /** The library's warnings. */
  notices: string[];
}

const MAX_RUNNING = 8;
const MAX_KEPT = 50;
const MAX_NOTICE_LENGTH = 500;

function loggerInto(notices: string[]): LoggerOption {
  function note(line: string): void {
    const { msg, error } = JSON.parse(line) as { msg: string; error?: ErrorDescription };
    addProblem(
      notices,
      safeText(error?.type ? `${msg} (${errorLine(error)})` : msg, MAX_NOTICE_LENGTH),
    );
  }
  return { debug() {}, info() {}, warn: note, error: note };
}

export class Jobs {
  private jobs: Job[] = [];
  private readonly running = new Map<Job, { controller: AbortController; ended: Promise<void> }>();
  private isClosing = false;

  constructor(private readonly onEnd: (job: Job) => void = () => {}) {}

  /** Newest first. */
  list(): Job[] {
    return this.jobs;
  }

  start(take: () => Previewed, settings: Settings): Job {
    if (this.isClosing) throw new Refusal('busy', 'The console is stopping.');
    if (this.running.size >= MAX_RUNNING)
      throw new Refusal('busy', `${MAX_RUNNING} jobs are running. Wait for one, or stop it.`);
    const plan = take();
    const job: Job = {
      id: newId(),
      action: plan.intent.action,
      preview: plan.preview,
      state: 'running',
      startedAt: new Date(),
      done: 0,
      totals: {},
      notices: [],
    };
    const controller = new AbortController();
    this.running.set(job, { controller, ended: this.run(job, plan, settings, controller.signal) });
    this.jobs = [job, ...this.jobs].filter((one, index) => index < MAX_KEPT || !one.endedAt);
    return job;
  }

  stop(id: string): Job {
    const job = this.jobs.find((one) => one.id === id);
    if (!job) throw new Refusal('not-found', 'This console has no such job.');
    if (!job.endedAt) job.state = 'stopping';
    this.running.get(job)?.controller.abort();
    return job;
  }

  /** Stops every job, and waits until each has finished what it holds and recorded its run. */
  async close(): Promise<void> {
    this.isClosing = true;
    for (const { id } of this.running.keys()) this.stop(id);
    await Promise.all([...this.running.values()].map(({ ended }) => ended));
  }

  private async run(
    job: Job,
    plan: Previewed,
    settings: Settings,
    signal: AbortSignal,
  ): Promise<void> {
    const report = (progress: Progress): void => void Object.assign(job, progress);
    try {
      report(await plan.run(settings, { signal, report, logger: loggerInto(job.notices) }));
      job.state = job.stopped || signal.aborted ? 'stopped' : 'finished';
    } catch (error) {
      if (error !== signal.reason) job.failure = failureOf(error);
      job.state = job.failure ? 'failed' : 'stopped';
    }
    job.waitingForCanary = false;
    job.endedAt = new Date();
    this.running.delete(job);
    this.onEnd(job);
  }
}
