export type { Archive, StatsOptions } from './archive/archive';
export type { BulkOptions } from './archive/bulk';
export type { DiscardOptions } from './archive/discard';
export type { EraseOptions, EraseResult } from './archive/erase';
export type { PruneOptions } from './archive/prune';
export { readableBody, type ReadableBody, type ReadableBodyOptions } from './archive/body';
export { causeIn, causeLine, innermostError, type Cause } from './archive/causes';
export type { TimeCounts } from './archive/histogram';
export { isRecordId, shortIdOf } from './archive/ids';
export type { ListOptions, SearchOptions } from './archive/search';
export type { ArchiveFilter } from './archive/filter';
export { memoryArchive } from './archive/memory';
export {
  RecordNotFoundError,
  UnreadableRecordError,
  UnsearchedBodyError,
  type ArchivedMessage,
  type ArchiveEntry,
  type ArchiveRecord,
  type DeadLetterFacts,
  type RecordStatus,
} from './archive/record';
export type { ArchiveStats, CauseGroup, PassedOver } from './archive/stats';
export { tableArchive, type TableArchiveOptions } from './archive/table/table-archive';
export { batches } from './batches';
export { countDeadLetters } from './drain/count';
export { drainDeadLetters } from './drain/drain';
export type { DeadLetterSource, DrainOptions, DrainResult } from './drain/options';
export type { DiffLine } from './edits/diff';
export { EditRefusedError, type EditOptions } from './edits/edit';
export { indent as indentJson } from './edits/json-text';
export {
  editableText,
  previewEdit,
  type EditPreview,
  type PreviewEditOptions,
} from './edits/preview';
export type {
  ReplayOptions,
  ReplayProgress,
  ReplayResult,
  ReplayStop,
  ReplayTotals,
} from './replay/options';
export { replay } from './replay/replay';
export { recordHistory, type RecordHistory } from './runs/history';
export { markStepFinished, type MarkStepFinishedOptions } from './runs/mark-finished';
export {
  RUN_OUTCOMES,
  runOutcomes,
  type RunOutcome,
  type RunOutcomesOptions,
} from './runs/outcomes';
export {
  RunNotFoundError,
  type Run,
  type RunKind,
  type RunListOptions,
  type RunOptions,
} from './runs/run';
export type { ReportOptions } from './report/incident';
export { incidentReport } from './report/report';
export { triageByCause, type TriageByCauseOptions } from './triage/preset';
export type { DeadLetter, Triage, TriageAction } from './triage/triage';
export { requireLastingArchive } from './drain/destination';
export {
  drainNamespace,
  type NamespaceDrainOptions,
  type NamespaceDrainResult,
  type SourceDrain,
} from './drain/namespace';
export { problemText, type SourceProblem } from './namespace/problem';
export {
  deadLettersForwardedTo,
  deadLettersIn,
  findSources,
  forwardingText,
  type FoundSource,
  type NamedSource,
  type SourceName,
} from './namespace/sources';
export {
  peekDeadLetters,
  peekStats,
  type PeekedDeadLetter,
  type PeekOptions,
  type PeekStatsOptions,
} from './peek/peek';
export { cancelRetries, hurryRetries } from './retries/actions';
export type { CancelOptions, HurryOptions, RetryResult, RetryTotals } from './retries/options';
export { listRetries, type ListRetriesOptions, type WaitingRetry } from './retries/waiting';
export { namespaceStatus } from './status/status';
export type {
  Count,
  EntityStatus,
  NamespaceStatus,
  StatusOptions,
  TopCauses,
} from './status/types';
export { previewTriage, type TriageForecast, type TriagePreviewOptions } from './triage/preview';
export { StatsCounter } from './archive/stats';
export { EntityDirectory } from './namespace/entities';
