// Reads the page's query, whose words index.html describes.
import { MILLION, SUITES, type Case } from './suites.js';

export interface PlannedCase extends Case {
  suite: string;
  count: number;
  /** Whether a frame of it goes on the contact sheet. */
  shoot: boolean;
}

export interface Plan {
  cases: PlannedCase[];
  width: number;
  runMs: number;
  caseSeconds: number;
  totalSeconds: number;
  shots: boolean;
}

const REPORT_SECONDS = 145;
const MAX_BLOCKS = 16_777_216;
const MULTIPLES: Record<string, number> = { k: 1e3, m: 1e6 };

function numberFrom(name: string, word: string, limit: number): number {
  const multiple = MULTIPLES[word.at(-1)!];
  const value = Math.round(multiple ? Number(word.slice(0, -1)) * multiple : Number(word));
  if (value >= 1 && value <= limit) return value;
  throw new Error(`"${name}" takes a number from 1 to ${limit}, not "${word}".`);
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
  const cases = suites.flatMap((suite) =>
    (counts.length ? counts : SUITES[suite].counts).flatMap((count) =>
      SUITES[suite]
        .cases(count)
        .filter(isPicked)
        .map((each) => ({ ...each, suite, count, shoot: false })),
    ),
  );
  if (!cases.length) throw new Error(`No case of these suites is named "${picks.join('" or "')}".`);

  // One shot of each case, at the count nearest a million, keeps the sheet readable.
  for (const each of query.has('shots') ? cases : []) {
    const kin = cases.filter(({ suite, name }) => suite === each.suite && name === each.name);
    each.shoot = kin.every(({ count }) => Math.abs(count - MILLION) >= Math.abs(each.count - MILLION));
  }

  return {
    cases,
    width: setting('width', 1920, 8192),
    runMs: setting('run-ms', 120, 10_000),
    caseSeconds: setting('case-seconds', query.has('report') ? 20 : 60, 3600),
    totalSeconds: setting('seconds', query.has('report') ? REPORT_SECONDS : Infinity, 86_400),
    shots: query.has('shots'),
  };
}
