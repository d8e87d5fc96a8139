const quoted = (word: string): string =>
  /^[\w./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;

/** A `holdfast` command line that is safe to paste into a POSIX shell, whatever the names in it. */
export function holdfastCommand(...words: string[]): string {
  return ['holdfast', ...words].map(quoted).join(' ');
}
