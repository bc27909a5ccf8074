// The order in which the page's elements build their blocks.

/** `now`: someone is waiting for them. `soon`: when nothing else is being built. `later`: not until this changes. */
export type Urgency = 'now' | 'soon' | 'later';

interface Turn {
  urgency(): Urgency;
  begin(): void;
  hasBegun?: boolean;
}

const turns = new Set<Turn>();

/** Begins what is due. Call it when an urgency has changed. */
export function reviewTurns(): void {
  const all = [...turns];
  const due = all.filter((turn) => turn.hasBegun || turn.urgency() === 'now');
  for (const turn of due.length ? due : all.filter((turn) => turn.urgency() === 'soon').slice(0, 1)) {
    turn.hasBegun = true;
    turn.begin();
  }
}

/** Does the work when its turn has come. */
export async function inTurn(
  urgency: () => Urgency,
  signal: AbortSignal,
  work: () => Promise<void>,
): Promise<void> {
  signal.throwIfAborted();
  const turn: Turn = { urgency, begin() {} };
  try {
    await new Promise<void>((resolve, reject) => {
      turn.begin = resolve;
      signal.addEventListener('abort', () => reject(signal.reason));
      turns.add(turn);
      reviewTurns();
    });
    await work();
  } finally {
    turns.delete(turn);
    reviewTurns();
  }
}
