import { figure } from '../harness/statistics';
import { type Headline, HEADLINES, type Results, spreadOf } from './results';
import { LABELS, type SystemName } from './systems/types';

const PANEL_WIDTH = 420;
const LABEL_WIDTH = 136;
const BAR_WIDTH = 220;
const ROW_HEIGHT = 26;
const HEADING_HEIGHT = 36;
const MARGIN = 20;

/** It has a background of its own, since a page's theme need not be the one that an image is told of. */
const STYLE = `
  svg { --paper: #ffffff; --ink: #1f2328; --soft: #59636e; --bar: #afb8c1; --ours: #d97706; }
  @media (prefers-color-scheme: dark) {
    svg { --paper: #0d1117; --ink: #f0f6fc; --soft: #9198a1; --bar: #525b66; --ours: #f59e0b; }
  }
  text { font: 13px system-ui, sans-serif; fill: var(--ink); dominant-baseline: central; }
  .paper { fill: var(--paper); }
  .heading { font-size: 15px; font-weight: 600; }
  .note { font-size: 12px; font-weight: 400; fill: var(--soft); }
  .bar { fill: var(--bar); }
  .range { stroke: var(--ink); opacity: 0.7; }
  .fermata .bar { fill: var(--ours); }
  .fermata text { font-weight: 600; }
  .floor .bar { fill: none; stroke: var(--soft); stroke-dasharray: 3 2; }`;

function panel(results: Results, { key, title, unit, better }: Headline): string {
  const spreads = [...results].map(([name, rounds]) => ({ name, ...spreadOf(rounds, key) }));
  const longest = Math.max(...spreads.map(({ max }) => max));
  const length = (value: number): number => Math.round((value / longest) * BAR_WIDTH);
  const rows = spreads.map(
    ({ name, median, min, max }, row) => `
    <g class="${name}" transform="translate(${LABEL_WIDTH} ${HEADING_HEIGHT + row * ROW_HEIGHT})">
      <text x="-10" text-anchor="end">${LABELS[name]}</text>
      <rect class="bar" y="-8" width="${length(median)}" height="16" rx="2"/>
      <line class="range" x1="${length(min)}" x2="${length(max)}"/>
      <text x="${length(max) + 6}">${figure(median)}</text>
    </g>`,
  );
  return `<text class="heading" y="8">${title}<tspan class="note" dx="8">${unit}, ${better} is better</tspan></text>${rows.join('')}`;
}

/** An SVG with a bar chart for each headline figure. */
export function plot(results: Results, caption: string): string {
  const panelHeight = HEADING_HEIGHT + results.size * ROW_HEIGHT + 12;
  const [width, height] = [2 * PANEL_WIDTH + 2 * MARGIN, 2 * panelHeight + 2 * MARGIN + 12];
  const panels = HEADLINES.map((headline, index) => {
    const [x, y] = [MARGIN + (index % 2) * PANEL_WIDTH, MARGIN + Math.floor(index / 2) * panelHeight];
    return `<g transform="translate(${x} ${y})">${panel(results, headline)}</g>`;
  });
  const names = [...results.keys()].map((name: SystemName) => LABELS[name]).join('; ');
  return `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">
  <title>Resume latency and throughput: ${names}</title>
  <style>${STYLE}</style>
  <rect class="paper" width="${width}" height="${height}" rx="8"/>
  ${panels.join('\n  ')}
  <text class="note" x="${MARGIN}" y="${height - MARGIN}">Bars are medians, and lines the range of the rounds. ${caption}</text>
</svg>
`;
}
