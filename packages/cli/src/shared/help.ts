/** Text for `command.addHelpText('after', ...)`. Each example is what it does, and what follows `holdfast`. */
export function examples(...pairs: [purpose: string, words: string][]): string {
  const lines = pairs.map(([purpose, words]) => `  # ${purpose}\n  holdfast ${words}`);
  return `\nExamples:\n${lines.join('\n\n')}`;
}
