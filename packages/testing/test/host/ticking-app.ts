import { app } from '@azure/functions';

app.timer('tick', { schedule: '0 * * * * *', handler: () => 'ticked' });
