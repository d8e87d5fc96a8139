const { archiveDeadLetters, monitorHealth } = require('holdfast/functions');
const { slackAlerts } = require('holdfast/monitoring');

const { SLACK_WEBHOOK_URL: url } = process.env;
// Without a channel, alerts go to the log.
const alerts = url ? slackAlerts({ url }) : undefined;
const orders = { connection: 'ServiceBus', queueName: '%ORDERS_QUEUE%', alerts };

archiveDeadLetters('archiveOrders', orders);
archiveDeadLetters('archiveReceipts', {
  connection: 'AzureWebJobsStorage',
  storageQueue: 'receipts',
  alerts,
});
monitorHealth('checkHealth', orders);
