const { storageQueue } = require('holdfast/functions');

storageQueue('recordReceipt', {
  connection: 'AzureWebJobsStorage',
  queueName: 'receipts',
  handler: (receipt, { log }) => log.info(receipt, 'Receipt recorded'),
});
