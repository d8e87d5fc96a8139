/** An alert channel that keeps what it is sent. */
export function recordingChannel() {
  const sent = [];
  const statuses = () => sent.map(({ status }) => status);
  return Object.assign((alert) => void sent.push(alert), { sent, statuses });
}
