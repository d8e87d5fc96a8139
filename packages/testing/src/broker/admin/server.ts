import { createServer, type Server } from 'node:http';

import type { BrokerState } from '../state';

export function adminServer(_state: BrokerState): Server {
  return createServer((_request, response) => response.writeHead(501).end());
}
