export { confirm, yesOption } from './confirm';
export {
  ifConfigured,
  proxyOption,
  serviceBusConnection,
  serviceBusOption,
  transportOption,
  settingsOption,
  storageConnection,
  storageOption,
  type ConnectionFlags,
} from './connections';
export { CommandError, EXIT, reportFailure } from './exit';
export { examples } from './help';
export { interruptSignal } from './interrupt';
export { colors, print, printJson, showStatus, tell, write } from './output';
export { loadSettings } from './settings';
export { entityName, sourceIn, type SourceFlags } from './source';
export { lineWidth, table, writeTable, type Cell, type Column } from './table';
export { targetText, tellTarget } from './target';
export { counted, figure, jsonText, printable, printableLines, wrapped } from './text';
export { durationText, parseDuration, parseRate, parseTime, timeText, wholeNumber } from './values';
