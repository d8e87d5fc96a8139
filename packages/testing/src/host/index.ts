export type { HostInvocation, HostLog } from './journal';
export { startTestHost, type TestHost, type TestHostOptions } from './test-host';
