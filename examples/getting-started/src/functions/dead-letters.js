import { archiveDeadLetters } from 'holdfast/functions';

archiveDeadLetters('archiveOrders', { connection: 'ServiceBus', queueName: 'orders' });
