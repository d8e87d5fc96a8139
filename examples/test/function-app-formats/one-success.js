// Takes one message of each kind through its trigger with a bare worker, and prints what that loaded and opened.
const { subscribe } = require('node:diagnostics_channel');
const Module = require('node:module');

let sockets = 0;
subscribe('net.client.socket', () => sockets++);

let model;
const functions = [];
const startHooks = [];
const core = {
  setProgrammingModel: (chosen) => (model = chosen),
  getProgrammingModel: () => model,
  registerFunction: (metadata, callback) => functions.push({ metadata, callback }),
  registerHook: (name, callback) => name === 'appStart' && startHooks.push(callback),
  log() {},
};
const { require: original } = Module.prototype;
Module.prototype.require = function (name) {
  return name === '@azure/functions-core' ? core : original.call(this, name);
};

const { archiveDeadLetters, serviceBusQueue, storageQueue } = require('holdfast/functions');

const handled = [];
const handler = (body) => void handled.push(body);
serviceBusQueue('bus', { connection: 'Bus', queueName: 'orders', handler });
storageQueue('storage', { connection: 'AzureWebJobsStorage', queueName: 'jobs', handler });
archiveDeadLetters('archive', { connection: 'Bus', queueName: 'orders', alerts() {} });

async function invoke({ metadata, callback }, data, triggerMetadata) {
  const request = {
    inputData: [{ name: Object.keys(metadata.bindings)[0], data }],
    triggerMetadata,
  };
  const invocation = model.getInvocationModel({ invocationId: '1', metadata, request, log() {} });
  const { context, inputs } = await invocation.getArguments();
  await invocation.invokeFunction(context, inputs, callback);
}

async function main() {
  for (const hook of startHooks) await hook({});
  await invoke(functions[0], {
    modelBindingData: { content: Buffer.from(process.argv[2], 'hex') },
  });
  await invoke(functions[1], { bytes: Buffer.from('"job"') }, { DequeueCount: { int: 1 } });

  const packageOf = (file) => /.*node_modules.((?:@[\w-]+.)?[\w.-]+)/.exec(file)?.[1] ?? [];
  const packages = [...new Set(Object.keys(require.cache).flatMap(packageOf))];
  const hasArchiver = Object.keys(require.cache).some((file) => file.includes('dlq-archiver'));
  console.log(JSON.stringify({ handled, sockets, packages, hasArchiver }));
}

main();
