import type { CircuitAdmin, CircuitStatus } from '@holdfast/fleet';
import type { Command } from 'commander';

import {
  CommandError,
  durationText,
  examples,
  EXIT,
  parseDuration,
  print,
  printable,
  printJson,
  settingsOption,
  storageConnection,
  storageOption,
  table,
  tell,
  timeText,
  type ConnectionFlags,
} from '../shared';

interface Flags extends ConnectionFlags {
  table?: string;
  json?: boolean;
  for?: number;
}

async function adminFor(flags: Flags): Promise<CircuitAdmin> {
  const { CircuitAdmin } = await import('@holdfast/fleet');
  return new CircuitAdmin({ connection: storageConnection(flags), tableName: flags.table });
}

function nextStep({ state, until }: CircuitStatus): string {
  const wait = until && durationText(until.getTime() - Date.now());
  if (state === 'open') return `probe in ${wait}`;
  if (state === 'half-open') return wait ? 'probing' : 'probe due';
  if (state === 'isolated') return wait ? `closes in ${wait}` : 'until reset';
  return '';
}

async function list(flags: Flags): Promise<void> {
  const circuits = await (await adminFor(flags)).list();
  if (flags.json) return printJson(circuits);
  if (circuits.length === 0)
    return print('No circuit in this table has ever opened or been isolated.');
  const rows = circuits.map((circuit) => {
    const { name, state, since, cause } = circuit;
    const age = since && durationText(Date.now() - since.getTime());
    return [name, state, age, nextStep(circuit), cause];
  });
  print(table(['Circuit', 'State', 'For', 'Next', 'Cause'], rows));
}

const knownNames = (circuits: CircuitStatus[]): string =>
  circuits.length > 0 ? ` The table has: ${circuits.map(({ name }) => name).join(', ')}.` : '';

async function isolate(name: string, flags: Flags): Promise<void> {
  if (name.trim() === '') throw new CommandError("Give the breaker's name.");
  if (flags.for === 0) throw new CommandError('--for must be longer than 0s.');
  const admin = await adminFor(flags);
  const known = await admin.list();
  const status = await admin.isolate(name, flags.for);
  if (!known.some((circuit) => circuit.name === name)) {
    const doubt = `"${name}" has never opened here, so check that a breaker has exactly this name.`;
    tell(printable(`note: ${doubt}${knownNames(known)}`));
  }
  if (flags.json) return printJson(status);
  const end = status.until ? timeText(status.until) : 'it is reset';
  print(`"${printable(name)}" is isolated until ${end}. Its calls stop within seconds.`);
}

async function reset(name: string, flags: Flags): Promise<void> {
  const admin = await adminFor(flags);
  const known = await admin.list();
  const before = known.find((circuit) => circuit.name === name);
  if (!before)
    throw new CommandError(`There is no circuit "${name}".${knownNames(known)}`, EXIT.notFound);
  const status = await admin.reset(name);
  if (flags.json) return printJson(status);
  print(`"${printable(name)}" is closed. It was ${before.state}.`);
}

export function addCircuitCommand(holdfast: Command): void {
  const circuit = holdfast
    .command('circuit')
    .description('see, hold and release the circuits that a fleet shares')
    .addHelpText(
      'after',
      examples(
        ['See which dependencies are down', 'circuit list'],
        ['Park all payments during a maintenance window', 'circuit isolate payments --for 30m'],
        ['Let calls through again now', 'circuit reset payments'],
      ),
    );
  const subcommand = (usage: string, description: string): Command =>
    circuit
      .command(usage)
      .description(description)
      .addOption(storageOption())
      .option('--table <name>', "the store's tableName (default: holdfastfleet)")
      .addOption(settingsOption())
      .option('--json', 'print the result as JSON');

  subcommand('list', 'show the state of every shared circuit').action(list);
  subcommand('isolate <name>', 'refuse all calls, on every instance')
    .option('--for <time>', 'close again after this long (default: until reset)', parseDuration)
    .action(isolate);
  subcommand('reset <name>', 'close the circuit, on every instance').action(reset);
}
