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
  /** Whether a blocked message waits without spending an attempt. */
  parks: boolean;
  /** The host renews no lock for a batch. */
  batches: boolean;
}

type Row = [string, Path['service'], Path['retriesBy'], Path['heldBy'], boolean, boolean, Driver];

// prettier-ignore
const rows: Row[] = [
  // name                   service        retriesBy  heldBy    parks  batches
  ['worker',                'service-bus', 'copy',    'worker', true,  false, worker({ sessions: false })],
  ['session worker',        'service-bus', 'waiting', 'worker', true,  false, worker({ sessions: true })],
  ['trigger',               'service-bus', 'copy',    'host',   true,  false, trigger({ sessions: false, cardinality: 'one' })],
  ['batch trigger',         'service-bus', 'copy',    'host',   true,  true,  trigger({ sessions: false, cardinality: 'many' })],
  ['session trigger',       'service-bus', 'waiting', 'host',   true,  false, trigger({ sessions: true, cardinality: 'one' })],
  ['session batch trigger', 'service-bus', 'waiting', 'host',   true,  true,  trigger({ sessions: true, cardinality: 'many' })],
  ['storage worker',        'storage',     'hiding',  'worker', false, false, storageWorker],
  ['storage trigger',       'storage',     'hiding',  'host',   false, false, storageTrigger],
  ['own receiver',          'service-bus', 'copy',    'caller', false, false, ownReceiver],
];

export const paths: Path[] = rows.map(
  ([name, service, retriesBy, heldBy, parks, batches, start]) => ({
    name,
    service,
    retriesBy,
    heldBy,
    parks,
    batches,
    start,
  }),
);
