import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';

/** Worker processes, each replaced as soon as it dies. */
export class WorkerPool {
  /** Exits that the run did not cause. */
  crashes = 0;
  private readonly processes: ChildProcess[] = [];
  private stopped = false;

  constructor(
    private readonly script: string,
    private readonly config: object,
    size: number,
  ) {
    for (let index = 0; index < size; index++) this.spawn(index);
  }

  /** `draw`, from 0 up to 1, picks the worker. */
  killOne(draw: number): void {
    this.processes[Math.floor(draw * this.processes.length)]?.kill('SIGKILL');
  }

  /** Does nothing unless the process is one of the pool's. */
  kill(pid: number): void {
    this.processes.find((child) => child.pid === pid)?.kill('SIGKILL');
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await Promise.all(this.processes.map((child) => child.kill('SIGKILL') && once(child, 'exit')));
  }

  private spawn(index: number): void {
    const child = fork(this.script, [JSON.stringify(this.config)], {
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    this.processes[index] = child.once('exit', (exitCode) => {
      if (exitCode) this.crashes++;
      if (!this.stopped) this.spawn(index);
    });
  }
}
