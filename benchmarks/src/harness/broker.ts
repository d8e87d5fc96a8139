import { fork } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';

import type { LocalBroker, LocalBrokerOptions, Refusal } from 'holdfast/testing';

type Forwarded =
  | 'counts'
  | 'stats'
  | 'setLatency'
  | 'dropConnections'
  | 'expireLocks'
  | 'releaseScheduled'
  | 'createQueue'
  | 'createTopic'
  | 'deleteEntity';

/** The local broker's controls, each now a call to another process. */
export type BrokerProcess = {
  [Name in Forwarded]: (
    ...args: Parameters<LocalBroker[Name]>
  ) => Promise<ReturnType<LocalBroker[Name]>>;
} & {
  readonly connectionString: string;
  refuse(refusal: Refusal): Promise<{ dispose(): Promise<void> }>;
  /** Resolves once the process has ended. */
  close(): Promise<void>;
};

export interface Call {
  id: number;
  method: Forwarded | 'start' | 'refuse' | 'dispose';
  args: unknown[];
}

export interface Result {
  id: number;
  value?: unknown;
  error?: string;
}

/** Starts the local broker in a child process, so that its CPU and memory are not the client's. */
export async function startBrokerProcess(
  options: Omit<LocalBrokerOptions, 'clock'> = {},
): Promise<BrokerProcess> {
  const child = fork(path.join(__dirname, 'broker-child.js'), {
    execArgv: [],
    serialization: 'advanced',
  });
  const exited = once(child, 'exit');
  const pending = new Map<number, (result: Omit<Result, 'id'>) => void>();
  let calls = 0;

  child.on('message', (result: Result) => pending.get(result.id)?.(result));
  child.on('exit', () => pending.forEach((finish) => finish({ error: 'Its process ended.' })));

  const remote =
    <Value>(method: Call['method']) =>
    (...args: unknown[]): Promise<Value> =>
      new Promise((resolve, reject) => {
        const id = calls++;
        const finish = ({ value, error }: Omit<Result, 'id'>): void => {
          pending.delete(id);
          if (error === undefined) resolve(value as Value);
          else reject(new Error(`The broker failed at ${method}. ${error}`));
        };
        pending.set(id, finish);
        child.send({ id, method, args }, (error) => error && finish({ error: error.message }));
      });

  async function close(): Promise<void> {
    if (child.connected) child.disconnect();
    await exited;
  }

  const connectionString = await remote<string>('start')(options).catch(async (error) => {
    await close();
    throw error;
  });
  return {
    connectionString,
    counts: remote('counts'),
    stats: remote('stats'),
    setLatency: remote('setLatency'),
    dropConnections: remote('dropConnections'),
    expireLocks: remote('expireLocks'),
    releaseScheduled: remote('releaseScheduled'),
    createQueue: remote('createQueue'),
    createTopic: remote('createTopic'),
    deleteEntity: remote('deleteEntity'),
    async refuse(refusal) {
      const number = await remote<number>('refuse')(refusal);
      return { dispose: () => remote<void>('dispose')(number) };
    },
    close,
  };
}
