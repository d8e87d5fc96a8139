import { readFileSync } from 'node:fs';
import path from 'node:path';

import { maskSecrets } from '@holdfast/core';
import { Command, CommanderError } from 'commander';

import { addCircuitCommand } from './circuit';
import { addConsoleCommand } from './console';
import { addDemoCommand } from './demo';
import { addDlqCommands } from './dlq';
import { addDoctorCommand } from './doctor';
import { addRehearseCommand } from './rehearse';
import { addRetriesCommand } from './retries';
import { EXIT, printableLines, reportFailure, tellTarget } from './shared';
import { addStatusCommand } from './status';
import { addVerifyCommand } from './verify';

function program(): Command {
  // This runs from dist, which is beside the package's manifest.
  const manifest = readFileSync(path.join(__dirname, '..', 'package.json'), 'utf8');
  const { version } = JSON.parse(manifest) as { version: string };
  // Commands made with `holdfast.command()` inherit the settings made here.
  const holdfast = new Command('holdfast')
    .description('Keep an outage from costing you messages.')
    .version(version)
    .configureOutput({ outputError: (text, write) => write(printableLines(maskSecrets(text))) })
    .showHelpAfterError('Add --help to see the options.')
    .exitOverride();
  addDemoCommand(holdfast);
  addStatusCommand(holdfast);
  addConsoleCommand(holdfast);
  addDlqCommands(holdfast);
  addRetriesCommand(holdfast);
  addCircuitCommand(holdfast);
  addRehearseCommand(holdfast);
  addDoctorCommand(holdfast);
  addVerifyCommand(holdfast);
  return holdfast;
}

export async function run(argv: string[]): Promise<void> {
  // A reader such as `head` closes the pipe once it has seen enough.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') reportFailure(error);
    process.exit();
  });
  try {
    await program().parseAsync(argv);
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode && EXIT.usage;
    else reportFailure(error);
  }
  tellTarget();
}
