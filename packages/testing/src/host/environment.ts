/** Puts app settings in the environment, and returns a function that removes them. */
export function applySettings(settings: Record<string, string>): () => void {
  const before = Object.keys(settings).map((name) => [name, process.env[name]] as const);
  Object.assign(process.env, settings);
  return () => {
    for (const [name, value] of before) {
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    }
  };
}

/** Tells the app where the host listens, as the real one does, and returns a function that undoes that. */
export function announceAddress(port: number): () => void {
  const argument = `--functions-uri=http://127.0.0.1:${port}/`;
  process.argv.push(argument);
  return () => void process.argv.splice(process.argv.lastIndexOf(argument), 1);
}
