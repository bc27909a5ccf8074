// What a run has found, and that as plain text.
import { version } from '../../package.json';
import { type Backend, BACKEND_NAMES } from './backends.js';

export interface Result {
  name: string;
  verdict: 'passed' | 'failed' | 'skipped';
  detail: string;
  /** The URLs of the frame that this device drew, and of the one that it was compared with. */
  drawn?: string;
  expected?: string;
}

export interface BackendReport {
  backend: Backend;
  /** It is missing if the browser doesn't offer this back end. */
  gpu?: string;
  results: Result[];
}

export interface Report {
  state: 'running' | 'stopped' | 'finished';
  /** The check that is under way, or that was when the run stopped. */
  current: string;
  /** How many checks the run has in all. */
  total: number;
  backends: BackendReport[];
  warnings: Set<string>;
}

export const NOT_OFFERED = "This browser doesn't offer it.";

export function resultsOf({ backends }: Report): Result[] {
  return backends.flatMap(({ results }) => results);
}

export function summaryOf(report: Report): string {
  const results = resultsOf(report);
  const count = (wanted: Result['verdict']): number =>
    results.filter(({ verdict }) => verdict === wanted).length;
  const [passed, failed, skipped] = [count('passed'), count('failed'), count('skipped')];
  const tally = `${passed} passed, ${failed} failed${skipped ? `, ${skipped} skipped` : ''}.`;
  if (report.state !== 'finished') return `The check got as far as ${report.current}: ${tally}`;
  if (report.backends.every(({ gpu }) => !gpu))
    return 'This browser offers neither WebGPU nor WebGL2, so pages show it their plain pictures.';
  return passed && passed === results.length ? `Every check passed, ${passed} in all.` : tally;
}

function linesOf({ backend, gpu, results }: BackendReport): string[] {
  return [
    '',
    `${BACKEND_NAMES[backend]}: ${gpu ?? NOT_OFFERED}`,
    ...results.map(
      ({ name, verdict, detail }) => `  ${verdict === 'failed' ? 'FAILED' : verdict} ${name}: ${detail}`,
    ),
  ];
}

export function textOf(report: Report): string {
  const isSo = (query: string): string => (matchMedia(query).matches ? 'yes' : 'no');
  return [
    `pixel-blocks ${version}, device check`,
    summaryOf(report),
    '',
    `Browser: ${navigator.userAgent}`,
    `Screen: ${screen.width} x ${screen.height} at a pixel ratio of ${Number(devicePixelRatio.toFixed(3))}`,
    `Wide colour: ${isSo('(color-gamut: p3)')}. Touch: ${isSo('(any-pointer: coarse)')}. ` +
      `Reduced motion: ${isSo('(prefers-reduced-motion: reduce)')}. Cores: ${navigator.hardwareConcurrency}.`,
    ...report.backends.flatMap(linesOf),
    '',
    `Warnings: ${report.warnings.size || 'none'}`,
    ...[...report.warnings].map((warning) => `  ${warning}`),
  ].join('\n');
}
