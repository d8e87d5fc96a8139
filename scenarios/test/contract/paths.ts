import {
  ownReceiver,
  storageTrigger,
  storageWorker,
  trigger,
  worker,
  type Driver,
} from './drivers';

/** A delivery path, with every way in which it is meant to differ from the others. */
export interface Path {
  name: string;
  start: Driver;
  /** Storage Queues keep no dead-letter reason, and take delays rather than times. */
  service: 'service-bus' | 'storage';
  /** How the next try comes about. Sessions wait in place, to keep their order. */
  retriesBy: 'copy' | 'waiting' | 'hiding';
  /**
   * Who receives, renews locks and completes. Only a worker learns of a lost lock or a failed
   * completion, and gives handlers time to finish at a stop. A caller runs the handler itself, and
   * gets a result or a rejection in place of a report and a log line.
   */
  heldBy: 'worker' | 'host' | 'caller';
  /** The host renews no lock for a batch. */
  batches: boolean;
}

type Row = [string, Path['service'], Path['retriesBy'], Path['heldBy'], boolean, Driver];

// prettier-ignore
const rows: Row[] = [
  // name                   service        retriesBy  heldBy    batches
  ['worker',                'service-bus', 'copy',    'worker', false, worker({ sessions: false })],
  ['session worker',        'service-bus', 'waiting', 'worker', false, worker({ sessions: true })],
  ['trigger',               'service-bus', 'copy',    'host',   false, trigger({ sessions: false, cardinality: 'one' })],
  ['batch trigger',         'service-bus', 'copy',    'host',   true,  trigger({ sessions: false, cardinality: 'many' })],
  ['session trigger',       'service-bus', 'waiting', 'host',   false, trigger({ sessions: true, cardinality: 'one' })],
  ['session batch trigger', 'service-bus', 'waiting', 'host',   true,  trigger({ sessions: true, cardinality: 'many' })],
  ['storage worker',        'storage',     'hiding',  'worker', false, storageWorker],
  ['storage trigger',       'storage',     'hiding',  'host',   false, storageTrigger],
  ['own receiver',          'service-bus', 'copy',    'caller', false, ownReceiver],
];

export const paths: Path[] = rows.map(([name, service, retriesBy, heldBy, batches, start]) => ({
  name,
  service,
  retriesBy,
  heldBy,
  batches,
  start,
}));
