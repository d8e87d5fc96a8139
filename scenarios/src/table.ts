import { PATHS, POLICIES, type Path, type Scenario, type Trouble } from './scenario';

// Where orders keep arriving, the app has five good minutes first.
const during = (minutes: number) => ({ from: 5, to: 5 + minutes });
const answers = (status: number, minutes = 90) =>
  ({ type: 'status', status, ...during(minutes) }) satisfies Trouble;

const WORKER_AND_TRIGGERS: Path[] = ['worker', 'trigger', 'batch-trigger'];
const FIVE_A_WORKER = { dead: 10 };

const poison: Omit<Scenario, 'name'> = {
  instances: 1,
  ordersPerMinute: 1,
  badOrders: { count: 100, status: 500, at: 5 },
  limits: { medianWait: 1, longestWait: 10, badGone: 100 },
};

/** Three hours of 503, on every path. Pausing takes a breaker. */
function onEveryPath(name: string, ordersPerMinute: number): Scenario[] {
  const outage = { name, ordersPerMinute, troubles: [answers(503, 180)] };
  return [
    { ...outage, paths: PATHS.filter((path) => path !== 'pausing-storage-worker') },
    { ...outage, paths: ['pausing-storage-worker'], policies: ['pipeline'] },
  ];
}

/** The outages to survive. No good order may be lost, stuck or dead-lettered unless a limit allows it. */
export const table: Scenario[] = [
  { name: 'down-3h', troubles: [answers(503, 180)], limits: { cleared: 16 } },
  { name: 'down-8h', ordersPerMinute: 1, troubles: [answers(503, 480)], limits: { cleared: 16 } },
  {
    name: 'hang',
    troubles: [{ type: 'hang', ...during(90) }],
    limitsWith: { pipeline: { failedCalls: 400 } },
  },
  { name: 'mostly-failing', troubles: [{ ...answers(503), share: 0.8 }], policies: ['pipeline'] },
  {
    name: 'flapping',
    troubles: [{ ...answers(503), cycle: { downSeconds: 90, everySeconds: 120 } }],
    limits: { dead: 2 },
  },
  {
    name: '429-always',
    troubles: [{ ...answers(429), retryAfterSeconds: 60 }],
    paths: WORKER_AND_TRIGGERS,
  },
  {
    name: '429-after-outage',
    instances: 1,
    ordersPerMinute: 30,
    troubles: [answers(503, 20), { type: 'quota', perSecond: 2, retryAfterSeconds: 1, from: 25 }],
    paths: WORKER_AND_TRIGGERS,
    policies: POLICIES,
    limits: { cleared: 10 },
  },
  {
    name: '429-quota',
    queued: 900,
    ordersPerMinute: 0,
    troubles: [{ type: 'quota', perSecond: 10, retryAfterSeconds: 1, from: 0 }],
    paths: WORKER_AND_TRIGGERS,
    policies: POLICIES,
    limits: { cleared: 2.5, throttledEach: 0.5 },
  },
  {
    name: '429-at-any-rate',
    queued: 1_500,
    ordersPerMinute: 0,
    troubles: [{ type: 'status', status: 429, share: 0.3, from: 0 }],
    paths: WORKER_AND_TRIGGERS,
    limits: { medianWait: 2 },
  },
  { name: 'poison', ...poison },
  { name: 'poison-no-signal', ...poison, handler: 'no-signal' },
  {
    name: 'invalid-5',
    instances: 1,
    ordersPerMinute: 0,
    badOrders: { count: 5, status: 400, at: 5 },
    limits: { badGone: 0.1 },
  },
  {
    name: 'invalid-200',
    badOrders: { count: 200, status: 400, at: 5 },
    limits: { badGone: 5, longestWait: 1 },
  },
  { name: 'gateway-404', troubles: [answers(404)], limits: FIVE_A_WORKER },
  {
    name: 'gateway-404-flapping',
    troubles: [{ ...answers(404), cycle: { downSeconds: 90, everySeconds: 120 } }],
    limits: { dead: 20 },
  },
  { name: 'bad-deploy', troubles: [{ type: 'bad-deploy', ...during(90) }], limits: FIVE_A_WORKER },
  { name: 'swallowed', troubles: [answers(503)], handler: 'swallows', limits: FIVE_A_WORKER },
  { name: 'rethrown', troubles: [answers(503)], handler: 'rethrows' },
  { name: 'returned-401', troubles: [answers(401)], handler: 'returns-response' },
  {
    name: 'settling-refused',
    queued: 100,
    ordersPerMinute: 0,
    troubles: [
      { type: 'status', status: 503, from: 0, to: 6 },
      { type: 'settling-refused', from: 0, to: 5 },
    ],
    limits: { repeatsEach: 0.5 },
  },
  {
    name: 'full-queue',
    queued: 1_900,
    isFull: true,
    patience: 10,
    ordersPerMinute: 0,
    troubles: [{ type: 'status', status: 503, from: 0, to: 3 }],
    paths: WORKER_AND_TRIGGERS,
    policies: POLICIES,
    limits: { cleared: 5 },
  },
  ...onEveryPath('paths-busy', 6),
  ...onEveryPath('paths-quiet', 0.1),
];
