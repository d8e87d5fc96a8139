// Drains or replays with the built package, in a process that a test can kill.
const dlq = require('../../../../dist/dlq-archiver.entry.js');

const { call, table, ...options } = JSON.parse(process.argv[2]);

dlq[call]({ ...options, archive: dlq.tableArchive(table) }).then((result) =>
  console.log(JSON.stringify(result)),
);
