export const STYLE = `
:root { color-scheme: light dark; --text: #1d2330; --soft: #596274; --line: #dde1e8; --page: #fff; --bar: #8ea3c7; --waiting: #b4470f; }
@media (prefers-color-scheme: dark) { :root { --text: #e6e9ef; --soft: #a3abba; --line: #343b49; --page: #161a22; --bar: #566c94; --waiting: #f5a169; } }
body { max-width: 62rem; margin: 2.5rem auto; padding: 0 1.5rem; font: 15px/1.5 system-ui, sans-serif; color: var(--text); background: var(--page); }
h1 { margin: 0; font-size: 1.7rem; }
h2 { margin: 2.5rem 0 0.5rem; font-size: 1.15rem; }
small, .note, th, dt { color: var(--soft); }
small { display: block; }
dl { display: flex; flex-wrap: wrap; gap: 1rem 3rem; margin: 2rem 0; }
dd { margin: 0; font-size: 1.9rem; font-weight: 600; }
.attention { color: var(--waiting); }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 0.5rem 1rem 0.5rem 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; overflow-wrap: anywhere; }
th { font-size: 0.85rem; font-weight: 500; }
th, time, .number { white-space: nowrap; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
tr { break-inside: avoid; }
rect { fill: var(--bar); }
rect.waiting { fill: var(--waiting); }
.chart line { stroke: var(--line); }
.chart text { fill: var(--soft); font-size: 12px; }
.share { width: 8rem; height: 0.7rem; }
`;
