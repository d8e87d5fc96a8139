import { describeError, errorLine, HoldfastError, systemClock } from '@holdfast/core';

/** A line that a function or the host logged. */
export interface HostLog {
  /** `'trace'`, `'debug'`, `'information'`, `'warning'` or `'error'`. */
  level: string;
  message: string;
}

/** One finished call of a function. */
export interface HostInvocation {
  functionName: string;
  invocationId: string;
  status: 'succeeded' | 'failed' | 'timed-out';
  /** What the function threw, or why the host failed it. */
  error?: unknown;
  /** As the host received it, so a copy. */
  returnValue?: unknown;
  /** The extra outputs that were written, by binding name. */
  outputs: Record<string, unknown>;
  logs: HostLog[];
}

interface Waiter {
  functionName: string;
  check(): void;
  fail(message: string): void;
}

/** The invocations and logs of one test host. */
export class Journal {
  readonly invocations: HostInvocation[] = [];
  readonly logs: HostLog[] = [];
  private readonly byFunction = new Map<string, HostInvocation[]>();
  private readonly waiters = new Set<Waiter>();

  /** Call it once the invocation's messages are settled. */
  record(invocation: HostInvocation): void {
    this.invocations.push(invocation);
    this.invocationsOf(invocation.functionName).push(invocation);
    for (const waiter of this.waiters) waiter.check();
  }

  /** Logs a failure of the host's own work, unless it has just done so. */
  trouble(what: string, error: unknown): void {
    const message = `${what}: ${errorLine(describeError(error))}`;
    if (this.logs.at(-1)?.message !== message) this.logs.push({ level: 'error', message });
  }

  /** Ends the waits for a function that cannot run, before a test runner's timeout hides the cause. */
  failWaits(functionName: string, message: string): void {
    for (const waiter of this.waiters) {
      if (waiter.functionName === functionName) waiter.fail(message);
    }
  }

  waitFor(functionName: string, count: number, timeoutMs: number): Promise<HostInvocation[]> {
    const finished = this.invocationsOf(functionName);
    return new Promise((resolve, reject) => {
      const timer = systemClock.setTimer(() => {
        const lastError = this.logs.findLast(({ level }) => level === 'error');
        waiter.fail(
          `"${functionName}" was invoked ${finished.length} of ${count} times in ${timeoutMs} ms.${lastError ? ` The last error logged: ${lastError.message}` : ''}`,
        );
      }, timeoutMs);
      const end = (): void => {
        this.waiters.delete(waiter);
        timer.cancel();
      };
      const waiter: Waiter = {
        functionName,
        check() {
          if (finished.length < count) return;
          end();
          resolve([...finished]);
        },
        fail(message) {
          end();
          reject(new HoldfastError(message));
        },
      };
      this.waiters.add(waiter);
      waiter.check();
    });
  }

  private invocationsOf(functionName: string): HostInvocation[] {
    const invocations = this.byFunction.get(functionName) ?? [];
    this.byFunction.set(functionName, invocations);
    return invocations;
  }
}
