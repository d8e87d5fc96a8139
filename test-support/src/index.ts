export { default as fc } from 'fast-check';
export { startAzurite, type Azurite } from './azurite';
export { withinEmulatorLimits } from './emulator';
export { eventually } from './eventually';
export { startHttpServer, type HttpServer } from './http-server';
export { serviceBusUnderTest, type ServiceBusUnderTest } from './service-bus';
export {
  deferred,
  failureOf,
  hang,
  lostConnection,
  refusedConnection,
  untilAborted,
} from './calls';
export { seededRandom } from './seeded-random';
export { captureStandardOutput } from './standard-output';
export { memoryLogger } from './memory-logger';
export { answerError, answerRows, startTableProxy } from './table-proxy';
