import { createInterface } from 'node:readline';

import { Option } from 'commander';

import { CommandError, EXIT } from './exit';
import { tellTarget } from './target';
import { paragraph } from './wrap';

export const yesOption = (): Option => new Option('-y, --yes', 'do not ask before acting');

async function ask(prompt: string): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D close the interface without an answer.
  const answer = await new Promise<string>((resolve) => {
    terminal.once('close', () => resolve('')).question(prompt, resolve);
  });
  terminal.close();
  return answer;
}

/** Asks on the terminal, after naming the namespace and the account. */
export async function agrees(question: string): Promise<boolean> {
  tellTarget();
  const lines = `${question} [y/N]`.split('\n').map((line) => paragraph(line));
  return /^y(es)?$/i.test((await ask(`${lines.join('\n')} `)).trim());
}

/** Returns if the user agrees or passed `--yes`, and otherwise ends the command. The question should hold the count. */
export async function confirm(question: string, { yes }: { yes?: boolean }): Promise<void> {
  if (yes) return;
  if (!process.stdin.isTTY) {
    throw new CommandError(
      `${question} There is no terminal to confirm on, so nothing was changed. Pass --yes to go ahead.`,
      EXIT.declined,
    );
  }
  if (!(await agrees(question))) throw new CommandError('Nothing was changed.', EXIT.declined);
}
