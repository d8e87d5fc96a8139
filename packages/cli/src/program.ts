import { describeError, errorLine } from '@holdfast/core';
import { Command } from 'commander';

function program(): Command {
  const holdfast = new Command('holdfast').description('Keep an outage from costing you messages.');
  return holdfast;
}

export async function run(argv: string[]): Promise<void> {
  try {
    await program().parseAsync(argv);
  } catch (error) {
    console.error(errorLine(describeError(error)));
    process.exitCode = 1;
  }
}
