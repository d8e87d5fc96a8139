/** The CPU time that this process has used. Unlike wall time, it leaves out what others are doing. */
export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1_000;
}
