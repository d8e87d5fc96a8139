/** The packages, lowest first. A package's source imports only those before it. */
module.exports = [
  'core',
  'backoff',
  'classification',
  'circuit-breaker',
  'policies',
  'recovery',
  'connections',
  'service-bus',
  'storage-queue',
  'fleet',
  'monitoring',
  'dlq-archiver',
  'functions',
  'rehearsal',
  'testing',
  'cli',
];
