/** A logger that keeps its lines, with the bindings of its children. */
export function recordingLogger(lines = [], bindings = {}) {
  const method = (level) => (fields, msg) =>
    void lines.push({ level, ...bindings, ...fields, msg });
  return {
    lines,
    debug: method('debug'),
    info: method('info'),
    warn: method('warn'),
    error: method('error'),
    child: (more) => recordingLogger(lines, { ...bindings, ...more }),
  };
}

/** An alert channel that keeps what it is sent. */
export function recordingChannel() {
  const sent = [];
  const statuses = () => sent.map(({ status }) => status);
  return Object.assign((alert) => void sent.push(alert), { sent, statuses });
}
