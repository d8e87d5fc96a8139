export type {
  Inbox,
  Json,
  Once,
  OnceOptions,
  StepContext,
  StepSummary,
  StepWork,
} from '@holdfast/recovery';
export { StepBlockedError } from '@holdfast/recovery';
export { StepResultError } from './errors';
export { createInbox, type CreateInboxOptions } from './inbox';
export { memoryInbox } from './memory';
export type { InboxOptions } from './settings';
export type { InboxStore, StepRecord, StoredStep } from './store';
export { tableInbox, type TableInboxOptions } from './table/table-inbox';
