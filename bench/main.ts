import { asJpeg, ContactSheet } from './contact-sheet.js';
import { planFrom, type Plan, type PlannedCase } from './plan.js';
import { report } from './query.js';
import {
  asMarkdown,
  asSection,
  overRounds,
  tableOf,
  withRatios,
  type Outcome,
  type Result,
} from './results.js';
import { SUITES } from './suites.js';
import type { RunCase } from './types.js';

const query = new URLSearchParams(location.search);
const part = (id: string): HTMLElement => document.getElementById(id)!;
const sheet = new ContactSheet();

const labelOf = ({ name, count }: PlannedCase): string => (count ? `${name}-${count}` : name);
const keyOf = ({ spec, count }: PlannedCase): string => JSON.stringify([spec, count]);

async function keepShot(shot: ImageBitmap, label: string, plan: Plan): Promise<number> {
  if (plan.fullShots) {
    const jpeg = await asJpeg(shot);
    const image = Object.assign(new Image(), { src: URL.createObjectURL(jpeg), alt: '', loading: 'lazy' });
    part('shots').append(Object.assign(document.createElement('h3'), { textContent: label }), image);
    await report(`/file/${label}.jpg`, jpeg);
  }
  return sheet.add(shot, label);
}

async function describeMachine(): Promise<Record<string, unknown>> {
  const adapter = (await navigator.gpu?.requestAdapter())?.info;
  const gl = document.createElement('canvas').getContext('webgl2');
  const rendererName = gl?.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL;
  return {
    webgpu: adapter && `${adapter.vendor} ${adapter.architecture} ${adapter.description}`.trim(),
    webgl2: gl?.getParameter(rendererName ?? gl.RENDERER),
    cores: navigator.hardwareConcurrency,
    browser: navigator.userAgent,
  };
}

/** A frame of its own frees the case's GPU memory, however it ends. */
async function runInFrame(planned: PlannedCase, plan: Plan, seconds: number): Promise<Outcome> {
  const { name, spec, count, shoot } = planned;
  const started = performance.now();
  const outcome: Outcome = { wallSeconds: 0 };
  if (seconds <= 0) return { ...outcome, error: 'Skipped: the time was up.' };
  const frame = Object.assign(document.createElement('iframe'), { src: 'case.html', title: name });
  // A frame's zoom multiplies the pixel ratio of its document.
  if ('layout' in spec && spec.layout) frame.style.zoom = `${spec.layout.pixelRatio / devicePixelRatio}`;
  let shot: ImageBitmap | undefined;
  const onShot = (taken: ImageBitmap): ImageBitmap => (shot = taken);
  const options = { width: plan.width, runMs: plan.runMs, onShot: shoot ? onShot : undefined };
  try {
    const figures = await new Promise((resolve, reject) => {
      setTimeout(reject, seconds * 1000, `Not finished in ${Math.ceil(seconds)} s.`);
      frame.onload = () => {
        const { runCase } = frame.contentWindow as Window & { runCase?: RunCase };
        if (runCase) runCase(spec, count, options).then(resolve, reject);
        else reject('case.html did not load.');
      };
      part('stage').append(frame);
    });
    // The frame's own objects would keep it alive.
    Object.assign(outcome, structuredClone(figures));
  } catch (error) {
    outcome.error = String(error);
  }
  // Only now, so that encoding it doesn't compete with the timing.
  if (shot) outcome.shot = await keepShot(shot, labelOf(planned), plan);
  shot?.close();
  frame.remove();
  return { ...outcome, wallSeconds: (performance.now() - started) / 1000 };
}

async function run(plan: Plan): Promise<void> {
  const machine = await describeMachine();
  const { webgpu = 'none', webgl2 = 'none' } = machine;
  part('machine').textContent = `Canvas: ${plan.width} pixels wide. WebGPU: ${webgpu}. WebGL2: ${webgl2}.`;
  await report('/log', JSON.stringify(machine));
  const suites = [...new Set(plan.cases.map(({ suite }) => suite))];
  // A case that several suites share runs once a round.
  const outcomes = new Map<string, Outcome[]>(plan.cases.map((each) => [keyOf(each), []]));
  // Every other round runs backward, so that neither of two builds always goes first.
  const turns = Array.from({ length: plan.rounds }, (_, round) =>
    (round % 2 ? plan.cases.toReversed() : plan.cases).map((each) => ({ each, round })),
  ).flat();
  let results: Result[] = [];

  for (const [turn, { each, round }] of turns.entries()) {
    const title = `${turn + 1}/${turns.length} ${each.suite} ${labelOf(each)}`;
    part('status').textContent = `Running ${title}`;
    const seconds = Math.min(plan.caseSeconds, plan.totalSeconds - performance.now() / 1000);
    const shoot = each.shoot && !round;
    const outcome = (outcomes.get(keyOf(each))![round] ??= await runInFrame(
      { ...each, shoot },
      plan,
      seconds,
    ));
    const reached = plan.cases.slice(0, turn + 1);
    results = withRatios(reached.map((one) => ({ ...one, ...overRounds(outcomes.get(keyOf(one))!) })));

    const begun = [...new Set(reached.map(({ suite }) => suite))];
    part('results').replaceChildren(...begun.map((suite) => asSection(suite, tableOf(suite, results))));
    const verdict = outcome.error ?? `${outcome.ms!.toFixed(3)} ms`;
    await report('/log', `${(performance.now() / 1000).toFixed(1)} s: ${title}: ${verdict}`);
    // After every case, so that a run that is cut short keeps its figures.
    await report('/file/results.json', JSON.stringify({ machine, width: plan.width, results }, null, 1));
  }

  if (plan.shots) {
    const png = await sheet.toBlob();
    part('results').append(
      Object.assign(new Image(), { src: URL.createObjectURL(png), alt: "Each case's frame" }),
    );
    await report('/file/contact-sheet.png', png);
  }
  await report(
    '/log',
    suites.map((suite) => `\n${suite}\n${asMarkdown(tableOf(suite, results))}`).join('\n'),
  );
  const failed = results.filter(({ error }) => error).length;
  part('status').textContent = `Done: ${results.length - failed} of ${results.length} cases ran.`;
  await report('/done', failed ? `${failed} of ${results.length} cases failed.` : '');
}

for (const suite of Object.keys(SUITES)) {
  const label = part('suites').appendChild(document.createElement('label'));
  const checked = (query.getAll('suites').join() || 'page').includes(suite);
  label.append(
    Object.assign(document.createElement('input'), {
      type: 'checkbox',
      name: 'suites',
      value: suite,
      checked,
    }),
    suite,
  );
}

try {
  if (query.size) await run(planFrom(query));
} catch (error) {
  part('status').textContent = String(error);
  await report('/done', String(error));
}
