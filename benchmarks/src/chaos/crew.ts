import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';

import type { Assignment } from './worker';

/** Worker processes, each replaced as soon as it dies. */
export class Crew {
  /** Deaths that the run did not cause. */
  crashes = 0;
  private readonly members: ChildProcess[] = [];
  private dismissed = false;

  constructor(
    private readonly assignment: Assignment,
    size: number,
  ) {
    for (let place = 0; place < size; place++) this.hire(place);
  }

  /** `draw` picks which. */
  killOne(draw: number): void {
    this.members[Math.floor(draw * this.members.length)]?.kill('SIGKILL');
  }

  async dismiss(): Promise<void> {
    this.dismissed = true;
    await Promise.all(this.members.map((member) => member.kill('SIGKILL') && once(member, 'exit')));
  }

  private hire(place: number): void {
    const member = fork(path.join(__dirname, 'worker.js'), [JSON.stringify(this.assignment)], {
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    this.members[place] = member.once('exit', (exitCode) => {
      if (exitCode) this.crashes++;
      if (!this.dismissed) this.hire(place);
    });
  }
}
