const { output } = require('@azure/functions');
const { serviceBusQueue } = require('holdfast/functions');

const { charge } = require('../payments');

serviceBusQueue('processOrder', {
  connection: 'ServiceBus',
  queueName: '%ORDERS_QUEUE%',
  return: output.storageQueue({ connection: 'AzureWebJobsStorage', queueName: 'receipts' }),
  async handler(order, { idempotencyKey, signal }) {
    const { chargeId } = await charge(order, idempotencyKey, signal);
    return { orderId: order.id, chargeId };
  },
});
