export type { Backend } from './api/backend';
export { startConsole } from './console';
export { startDemo } from './demo/demo';
export type { Job } from './jobs/jobs';
