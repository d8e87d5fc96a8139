// With VERIFY_QUEUE set, "holdfast verify --host" can try the host that this app runs on.
const { VERIFY_QUEUE, VERIFY_BATCH_QUEUE, VERIFY_SESSION_QUEUE } = process.env;

if (VERIFY_QUEUE) {
  require('holdfast/verify').verificationTriggers({
    connection: 'ServiceBus',
    queueName: VERIFY_QUEUE,
    batchQueue: VERIFY_BATCH_QUEUE || undefined,
    sessionQueue: VERIFY_SESSION_QUEUE || undefined,
  });
}
