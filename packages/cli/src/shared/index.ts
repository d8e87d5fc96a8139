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
export { colors, print, printJson, showStatus, table, tell, write, type Cell } from './output';
export { loadSettings } from './settings';
export { entityName, sourceIn, type SourceFlags } from './source';
export { targetText, tellTarget } from './target';
export { counted, figure, jsonText, printable, printableLines } from './text';
export { durationText, parseDuration, parseRate, parseTime, timeText, wholeNumber } from './values';
