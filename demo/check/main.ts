import { recall, remember } from '../tab-notes.js';
import { resultsOf, summaryOf, textOf } from './report.js';
import { showResults } from './results.js';
import { Run } from './run.js';

const [start, copy, status, heroStatus, results, reportSection, reportText] = [
  'start',
  'copy',
  'status',
  'hero-status',
  'results',
  'report-section',
  'report',
].map((id) => document.getElementById(id)!);
const dialog = document.querySelector('dialog')!;
const progress = document.querySelector('progress')!;
let run: Run | undefined;

function showReport(text: string): void {
  reportText.textContent = text;
  reportSection.hidden = copy.hidden = false;
}

function show(): void {
  const { report, isTimingHero } = run!;
  const isRunning = report.state === 'running';
  if (isTimingHero && !dialog.open) dialog.showModal();
  if (!isTimingHero) dialog.close();
  start.textContent = isRunning ? 'Stop the check' : 'Check again';
  Object.assign(progress, { hidden: !isRunning, max: report.total || 1, value: resultsOf(report).length });
  status.textContent = heroStatus.textContent = isRunning
    ? `Checking: ${report.current}…`
    : summaryOf(report);
  showResults(results, report);
  showReport(textOf(report));
  // A driver's fault can close the page, and the report should then say where that happened.
  remember('unfinished-check', isRunning ? textOf(report) : null);
}

start.addEventListener('click', () => {
  if (run?.report.state === 'running') return run.stop();
  for (const { drawn } of run ? resultsOf(run.report) : []) if (drawn) URL.revokeObjectURL(drawn);
  run = new Run(show);
  run.start();
});

// The dialog's Stop button and the Escape key both close it.
dialog.addEventListener('close', () => run?.isTimingHero && !dialog.open && run.stop());

copy.addEventListener('click', async () => {
  try {
    await navigator.clipboard.writeText(reportText.textContent!);
    status.textContent = 'The report is copied.';
  } catch {
    getSelection()!.selectAllChildren(reportText);
    reportSection.scrollIntoView();
    status.textContent =
      'The browser keeps this page from the clipboard. The report is selected for you to copy.';
  }
});

const unfinished = recall<string>('unfinished-check');
if (unfinished) {
  showReport(unfinished);
  status.textContent = 'The last check ended early, because the page was closed. Its report is below.';
}
