import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';

import type { consumers, Job } from './consumers';

type Consumer = keyof typeof consumers;

export type Command =
  { type: 'start'; consumer: Consumer; job: Job; watchHeap: boolean } | { type: 'read' | 'stop' };

export interface Figures {
  /** When a handler last started, in milliseconds since 1970. */
  lastStartAt: number;
  peakHeapBytes: number;
}

/** A consumer in a process of its own, which stays warm from one round to the next. */
export class ConsumerProcess {
  private readonly child: ChildProcess;

  constructor(
    private readonly consumer: Consumer,
    nodeFlags: string[] = [],
  ) {
    this.child = fork(path.join(__dirname, 'consumer-child.js'), {
      execArgv: ['--expose-gc', ...nodeFlags],
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
  }

  start(job: Job, watchHeap = false): Promise<Figures> {
    return this.ask({ type: 'start', consumer: this.consumer, job, watchHeap });
  }

  async ask(command: Command): Promise<Figures> {
    this.child.send(command);
    const [figures] = (await once(this.child, 'message')) as [Figures];
    return figures;
  }

  async close(): Promise<void> {
    this.child.disconnect();
    await once(this.child, 'exit');
  }
}
