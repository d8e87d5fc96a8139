export { counted, figure, printable, printableLines } from '@holdfast/core';

export { agrees, confirm, yesOption } from './confirm';
export {
  addBusFlags,
  ifConfigured,
  proxyOption,
  serviceBusAddress,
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
export { addListingFlags, firstOf, limitIn, writeJson, type ListingFlags } from './listing';
export { DEFAULT_TABLE, nextCommand } from './next-command';
export { loadSettings } from './settings';
export { entityName, sourceIn, sourceNameIn, type SourceFlags } from './source';
export { lineWidth, table, writeTable, type Cell, type Column, type TableOptions } from './table';
export { tellTarget } from './target';
export { jsonText, wrapped } from './text';
export {
  durationText,
  parseDuration,
  parseRate,
  parseTime,
  shortTimeText,
  timeText,
  wholeNumber,
} from './values';
export { paragraph } from './wrap';
