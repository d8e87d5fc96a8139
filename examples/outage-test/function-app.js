const { serviceBusQueue } = require('holdfast/functions');

const { chargeOrder } = require('./orders');

serviceBusQueue('chargeOrder', {
  connection: 'ServiceBus',
  queueName: 'orders',
  handler: chargeOrder,
});
