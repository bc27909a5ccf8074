// Reads the page's query, whose words index.html describes.
import { againstFrom, numberFrom } from './query.js';
import { MILLION, SUITES, type Case } from './suites.js';

export interface PlannedCase extends Case {
  suite: string;
  /** 0 where the element picks its own grid. */
  count: number;
  /** Whether a frame of it goes on the contact sheet. */
  shoot: boolean;
}

export interface Plan {
  cases: PlannedCase[];
  width: number;
  runMs: number;
  /** How often each case runs, each time in a new frame. */
  rounds: number;
  caseSeconds: number;
  totalSeconds: number;
  shots: boolean;
  /** Each shot is also kept at its full size. */
  fullShots: boolean;
}

const REPORT_SECONDS = 145;
const MAX_BLOCKS = 16_777_216;

const inOtherBuild = (name: string): string => `${name}-against`;

/** Follows each case of our own script with the same case in another build. */
function withOtherBuild(cases: Case[], script: string): Case[] {
  return cases.flatMap((each) => {
    const { name, spec, versus = {} } = each;
    if (!('backend' in spec) || spec.script) return [each];
    const twin: Case = {
      ...each,
      name: inOtherBuild(name),
      spec: { ...spec, script },
      build: 'other',
      versus: Object.fromEntries(
        Object.entries(versus).map(([heading, other]) => [heading, inOtherBuild(other)]),
      ),
    };
    return [{ ...each, build: 'this', versus: { ...versus, 'Cost ÷ against': twin.name } }, twin];
  });
}

export function planFrom(query: URLSearchParams): Plan {
  const words = (name: string): string[] =>
    query
      .getAll(name)
      .join()
      .toLowerCase()
      .match(/[^,\s]+/g) ?? [];
  const setting = (name: string, usual: number, limit: number): number =>
    words(name).length ? numberFrom(name, words(name)[0], limit) : usual;

  const known = Object.keys(SUITES);
  const suites = words('suites').length ? words('suites') : known;
  const unknown = suites.find((suite) => !known.includes(suite));
  if (unknown) throw new Error(`There is no suite "${unknown}". There are: ${known.join(', ')}.`);

  const counts = words('counts').map((word) => numberFrom('counts', word, MAX_BLOCKS));
  const picks = words('contenders');
  const isPicked = ({ name }: Case): boolean =>
    !picks.length || picks.some((pick) => pick.split('-').every((word) => name.split('-').includes(word)));
  const against = againstFrom(query);
  const cases = suites.flatMap((suite) => {
    const usual = SUITES[suite].counts;
    return (usual && counts.length ? counts : (usual ?? [0])).flatMap((count) => {
      const picked = SUITES[suite].cases(count).filter(isPicked);
      const all = against ? withOtherBuild(picked, against) : picked;
      return all.map((each) => ({ ...each, suite, count, shoot: false }));
    });
  });
  if (!cases.length) throw new Error(`No case of these suites is named "${picks.join('" or "')}".`);

  const fullShots = query.get('shots') === 'full';
  // One shot of each case, at the count nearest a million, keeps the sheet readable.
  for (const each of query.has('shots') ? cases : []) {
    const kin = cases.filter(({ suite, name }) => suite === each.suite && name === each.name);
    each.shoot =
      fullShots || kin.every(({ count }) => Math.abs(count - MILLION) >= Math.abs(each.count - MILLION));
  }

  return {
    cases,
    width: setting('width', 1920, 8192),
    runMs: setting('run-ms', 120, 10_000),
    rounds: setting('rounds', 1, 100),
    caseSeconds: setting('case-seconds', query.has('report') ? 20 : 60, 3600),
    totalSeconds: setting('seconds', query.has('report') ? REPORT_SECONDS : Infinity, 86_400),
    shots: query.has('shots'),
    fullShots,
  };
}
