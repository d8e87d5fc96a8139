import { didYouMean } from '@holdfast/core';
import type { CircuitAdmin, CircuitStatus } from '@holdfast/fleet';
import type { Command } from 'commander';

import { sourceOption } from '../dlq/filter-flags';
import {
  addBusFlags,
  CommandError,
  confirm,
  examples,
  EXIT,
  parseDuration,
  print,
  printable,
  printJson,
  settingsOption,
  storageConnection,
  storageOption,
  paragraph,
  yesOption,
  tell,
  timeText,
} from '../shared';
import { circuitTable } from './circuit-table';
import { offerHurry, type OfferFlags } from './offer-hurry';

interface Flags extends OfferFlags {
  table?: string;
  for?: number;
}

async function adminFor(flags: Flags): Promise<CircuitAdmin> {
  const { CircuitAdmin } = await import('@holdfast/fleet');
  return new CircuitAdmin({ connection: storageConnection(flags), tableName: flags.table });
}

async function list(flags: Flags): Promise<void> {
  const circuits = await (await adminFor(flags)).list();
  if (flags.json) return printJson(circuits);
  if (circuits.length === 0)
    return print('No circuit in this table has ever opened or been isolated.');
  print(circuitTable(circuits));
}

const knownNames = (circuits: CircuitStatus[]): string =>
  circuits.length > 0 ? ` The table has: ${circuits.map(({ name }) => name).join(', ')}.` : '';

async function isolate(name: string, flags: Flags): Promise<void> {
  if (name.trim() === '') throw new CommandError("Give the breaker's name.");
  if (flags.for === 0) throw new CommandError('--for must be longer than 0s.');
  const admin = await adminFor(flags);
  const known = await admin.list();
  const names = known.map((circuit) => circuit.name);
  // A circuit has no row until it first opens, so an unknown name is not always a typo.
  if (!names.includes(name)) {
    const doubt = `"${name}" has never opened here, and only a breaker with exactly this name will be isolated.`;
    tell(paragraph(doubt + (didYouMean(name, names) || knownNames(known))));
    await confirm(`Isolate "${printable(name)}" anyway?`, flags);
  }
  const status = await admin.isolate(name, flags.for);
  if (flags.json) return printJson(status);
  const end = status.until ? timeText(status.until) : 'it is reset';
  print(`"${printable(name)}" is isolated until ${end}.\nIts calls stop within seconds.`);
}

async function reset(name: string, flags: Flags): Promise<void> {
  const admin = await adminFor(flags);
  const known = await admin.list();
  const before = known.find((circuit) => circuit.name === name);
  if (!before)
    throw new CommandError(`There is no circuit "${name}".${knownNames(known)}`, EXIT.notFound);
  const status = await admin.reset(name);
  if (!flags.json) print(`"${printable(name)}" is closed. It was ${before.state}.`);
  else if (!flags.hurry) printJson(status);
  await offerHurry(name, flags);
}

export function addCircuitCommand(holdfast: Command): void {
  const circuit = holdfast
    .command('circuit')
    .description('list, isolate and reset shared circuits')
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
    .addOption(yesOption())
    .action(isolate);
  addBusFlags(
    subcommand(
      'reset <name>',
      'close the circuit on every instance, and offer to hurry waiting retries',
    ),
  )
    .option('--hurry', 'then hurry the waiting retries without asking: those of --source, or all')
    .addOption(sourceOption())
    .action(reset);
}
