import type { PlannedCase } from './plan.js';
import { SUITES } from './suites.js';
import { median } from './timing.js';
import type { Figures } from './types.js';

export interface Outcome extends Partial<Figures> {
  error?: string;
  /** Its place on the contact sheet, from 1, row by row. */
  shot?: number;
  wallSeconds: number;
  rounds?: Outcome[];
}

const FIGURES = [
  'ms',
  'scriptMs',
  'longestWaitMs',
  'longTasks',
  'firstTouchMs',
  'frameMs',
  'displayMs',
] as const;

/** The median of each figure over a case's rounds. A failure in any of them stands for all. */
export function overRounds(rounds: Outcome[]): Outcome {
  const failed = rounds.find(({ error }) => error);
  if (failed || rounds.length === 1) return failed ?? rounds[0];
  const medians = FIGURES.flatMap((name) => {
    const values = rounds.flatMap((round) => round[name] ?? []);
    return values.length ? [[name, median(values)]] : [];
  });
  return { ...rounds[0], ...Object.fromEntries(medians), rounds };
}

export type Result = PlannedCase & Outcome & { ratio?: number; costs?: Record<string, number> };

function ratioOf({ suite, group, build = 'this', ms }: Result, kin: Result[]): number | undefined {
  const references = kin.filter(
    (other) => other.reference && other.group === group && (other.build ?? build) === build,
  );
  if (!references.length) return undefined;
  const cost = ms! / Math.min(...references.map((other) => other.ms!));
  return SUITES[suite].ratio?.of === 'speed' ? 1 / cost : cost;
}

export function withRatios(results: Result[]): Result[] {
  return results.map((result) => {
    const { suite, count, versus = {}, ms } = result;
    if (!ms) return result;
    const kin = results.filter((other) => other.ms && other.suite === suite && other.count === count);
    const costs = Object.entries(versus).flatMap(([heading, name]) =>
      kin.filter((other) => other.name === name).map((other) => [heading, ms / other.ms!]),
    );
    return { ...result, ratio: ratioOf(result, kin), costs: Object.fromEntries(costs) };
  });
}

const figure = (value: number | undefined): string =>
  value?.toLocaleString('en', { maximumSignificantDigits: 3 }) ?? '';

/** A suite's headings and rows, without the columns that are empty. */
export function tableOf(suite: string, results: Result[]): string[][] {
  const rows = results.filter((result) => result.suite === suite);
  const costColumns = rows
    .flatMap(({ costs = {} }) => Object.keys(costs))
    .map((heading) => [heading, ({ costs }: Result) => figure(costs?.[heading])] as const);
  const columns: Record<string, (result: Result) => string> = {
    Case: ({ name }) => name,
    Blocks: ({ blocks, count }) => (blocks ?? (count || undefined))?.toLocaleString('en') ?? '',
    ms: ({ ms }) => figure(ms),
    [SUITES[suite].ratio?.heading ?? 'Ratio']: ({ ratio }) => figure(ratio),
    ...Object.fromEntries(costColumns),
    'Script ms': ({ scriptMs }) => figure(scriptMs),
    'Longest wait ms': ({ longestWaitMs }) => figure(longestWaitMs),
    'Tasks over 50 ms': ({ longTasks }) => figure(longTasks),
    'First touch ms': ({ firstTouchMs }) => figure(firstTouchMs),
    'Frame ms': ({ frameMs }) => figure(frameMs),
    'Idle frame ms': ({ displayMs }) => figure(displayMs),
    'GPU bytes a block': ({ gpuBytes, blocks }) => figure(gpuBytes && gpuBytes / blocks!),
    Shot: ({ shot }) => figure(shot),
    Notes: ({ error, warnings }) => (error ?? warnings?.join(' ') ?? '').replace(/\s+/g, ' ').slice(0, 300),
  };
  const filled = Object.entries(columns).filter(([, cell]) => rows.some(cell));
  return [filled.map(([heading]) => heading), ...rows.map((row) => filled.map(([, cell]) => cell(row)))];
}

export function asMarkdown([headings, ...rows]: string[][]): string {
  const widths = headings.map((heading, at) =>
    Math.max(heading.length, ...rows.map((row) => row[at].length)),
  );
  return [headings, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, at) => cell.padEnd(widths[at])).join(' | ')} |`)
    .join('\n');
}

export function asSection(suite: string, [headings, ...rows]: string[][]): HTMLElement {
  function create(tag: string, ...children: (Node | string)[]): HTMLElement {
    const element = document.createElement(tag);
    element.append(...children);
    return element;
  }
  const line = (tag: string, cells: string[]): HTMLElement =>
    create('tr', ...cells.map((cell) => create(tag, cell)));
  const table = create('table', line('th', headings), ...rows.map((row) => line('td', row)));
  return create('section', create('h2', suite), create('p', SUITES[suite].about), table);
}
