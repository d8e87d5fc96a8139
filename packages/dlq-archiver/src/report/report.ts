import { figure } from '@holdfast/core';

import type { CauseGroup } from '../archive/stats';
import { quotesBody } from '../dead-letter';
import type { Run } from '../runs/run';
import type { EntityStatus } from '../status/types';
import { shareBar, timeChart } from './charts';
import { Html, markup, minuteOf, table, type Content } from './html';
import { readIncident, type Incident, type ReportOptions } from './incident';
import { STYLE } from './style';

const time = (at: Date): Html => markup`<time>${minuteOf(at)}</time>`;

const note = (text: Content): Html => markup`<p class="note">${text}</p>`;

const queuedCount = ({ dead }: EntityStatus): number => dead?.count ?? 0;

function totals({ all, queues }: Incident): Html {
  const total = (name: string, count: number, needsAttention = false, more = ''): Html =>
    markup`<div><dt>${name}</dt><dd class="${needsAttention && count > 0 && 'attention'}">${figure(count)}${more}</dd></div>`;
  const read = typeof queues === 'string' ? [] : queues.filter(({ dead }) => dead);
  const queued = read.reduce((sum, queue) => sum + queuedCount(queue), 0);
  const isPartial = read.length < queues.length || read.some(({ dead }) => dead?.isPartial);
  return markup`<dl>${[
    total('In the archive', all.total),
    total('Replayed', all.byStatus.replayed),
    total('Discarded', all.byStatus.discarded),
    total('Unresolved', all.byStatus.archived, true),
    read.length > 0 && total('Not yet archived', queued, true, isPartial ? '+' : ''),
  ]}</dl>`;
}

function gaps({ all, queues, isFiltered }: Incident): Html[] {
  const passed = all.unreadable + all.unsearched;
  const problems = typeof queues === 'string' ? [queues] : queues.flatMap((one) => one.problems);
  return [
    passed > 0 &&
      `Records that could not be read or searched, and are left out: ${figure(passed)}.`,
    isFiltered &&
      typeof queues !== 'string' &&
      '"Not yet archived" counts all that the queues hold, whether or not they match.',
    problems[0] && `There may be more in dead-letter queues that were not read. ${problems[0]}`,
  ]
    .filter(Boolean)
    .map(note);
}

function causes({ all, waiting }: Incident): Html {
  const most = all.causes[0]?.count ?? 1;
  const isWaitingComplete = waiting.otherCauses === 0;
  function row(group: CauseGroup): Content[] {
    const { id, reason, errorType, error, count, firstSeen, lastSeen } = group;
    const left = waiting.causes.find((other) => other.id === id)?.count;
    const label = [reason, errorType, `cause ${id}`].filter(Boolean).join(' · ');
    return [
      markup`${quotesBody(reason) ? 'The body could not be read.' : error}<small>${label}</small>`,
      count,
      left ?? (isWaitingComplete ? 0 : ''),
      shareBar(count, left ?? 0, most),
      markup`${time(firstSeen)}<small>${time(lastSeen)}</small>`,
    ];
  }
  const rows = all.causes.map(row);
  if (all.otherCauses > 0) rows.push(['Other causes', all.otherCauses, '', '', '']);
  return table(['Cause', 'Records', 'Unresolved', 'Share', 'First and last seen'], rows);
}

function sources({ all, waiting, queues }: Incident): Html {
  const read = typeof queues === 'string' ? [] : queues;
  const queued = new Map(read.map(({ source, dead }) => [source, dead?.count]));
  const [records, left] = [all, waiting].map(({ bySource }) => new Map(Object.entries(bySource)));
  const names = new Set([...records!.keys(), ...read.filter(queuedCount).map((one) => one.source)]);
  const rows = [...names]
    .map((name): [string, number, number, Content] => [
      name,
      records!.get(name) ?? 0,
      left!.get(name) ?? 0,
      queued.get(name) ?? 'not read',
    ])
    .sort((one, other) => other[1] - one[1]);
  return table(['Source', 'Records', 'Unresolved', 'Not yet archived'], rows);
}

function runRow(run: Run): Content[] {
  const { id, kind, by, why, state, stopReason, scope, startedAt } = run;
  const counts = Object.entries(run.totals)
    .filter(([, count]) => count > 0)
    .map(([name, count]) => `${figure(count)} ${name}`);
  const ending = state !== 'finished' && [state, stopReason].filter(Boolean).join(': ');
  return [
    markup`${time(startedAt)}<small>${id}</small>`,
    markup`${kind}<small>${scope.join(', ')}</small>`,
    markup`${by}<small>${why}</small>`,
    markup`${counts.join(', ') || 'nothing'}<small class="attention">${ending}</small>`,
  ];
}

function actions({ runs, hasOlderRuns }: Incident): Content {
  if (runs.length === 0) return note('Nothing has been recorded.');
  return [
    table(['When', 'What', 'Who and why', 'Result'], runs.toReversed().map(runRow)),
    hasOlderRuns && note('Earlier runs are left out.'),
    note('"Replayed" means sent again. "holdfast dlq runs ID" shows what became of the messages.'),
  ];
}

function page(incident: Incident): Html {
  const { title, madeAt, places, scope, all } = incident;
  const history = markup`<h2>When they failed</h2>${timeChart(all.histogram)}
<h2>Why</h2>${causes(incident)}`;
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title><style>${new Html(STYLE)}</style></head>
<body><main><h1>${title}</h1>
${note([...places, ...scope, `as of ${minuteOf(madeAt)}`, 'all times are UTC'].join(' · '))}
${totals(incident)}${gaps(incident)}
${all.total > 0 ? history : note('Nothing in the archive matches.')}
<h2>Where</h2>${sources(incident)}
<h2>What was done</h2>${actions(incident)}
</main></body></html>
`;
}

/** An incident as one HTML page that needs no other file. It holds no bodies, properties or message ids. */
export async function incidentReport(options: ReportOptions): Promise<string> {
  return page(await readIncident(options)).markup;
}
