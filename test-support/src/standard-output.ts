declare function beforeEach(hook: () => void): void;
declare function afterEach(hook: () => void): void;

export interface StandardOutput {
  text(): string;
  /** The text as JSON log lines. */
  lines(): Record<string, unknown>[];
}

/** Collects what each test of a file writes to standard output, the default logger included. */
export function captureStandardOutput(): StandardOutput {
  const { write } = process.stdout;
  let text = '';
  beforeEach(() => {
    text = '';
    process.stdout.write = (chunk) => Boolean((text += chunk));
  });
  afterEach(() => {
    process.stdout.write = write;
  });
  return {
    text: () => text,
    lines: () => (text.match(/.+/g) ?? []).map((line) => JSON.parse(line)),
  };
}
