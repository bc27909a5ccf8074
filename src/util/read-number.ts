// A comma marks decimals in much of the world, and groups thousands in the rest. A dot is always decimal here.

/** What a number may end in, with the divisor that each ending stands for. */
export type Units = Record<string, number>;

/**
 * Warns of a part of a value. Without `doubt`, the part was skipped. With it, the part was taken, and `doubt`
 * ends a sentence that begins with the part.
 */
export type Complain = (part: string, doubt?: string) => void;

interface NumberRules {
  min: number;
  max: number;
  units: Units;
  isWhole?: boolean;
}

/** Whether commas stand where they would group thousands, as in 1,200 or 12,000.5. */
export function isGrouped(digits: string): boolean {
  return /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(digits);
}

/** Gives `undefined` for what is no number, or is out of range. */
export function readNumber(text: string, rules: NumberRules, complain: Complain): number | undefined {
  const { min, max, units, isWhole } = rules;
  const [, digits, unit] = /^([+-]?[\d.,]+(?:e[+-]?\d+)?)\s*(.*)$/.exec(text.trim().toLowerCase()) ?? [];
  if (!digits) return undefined;
  const valueOf = (plain: string): number | undefined => {
    const value = Number(plain) / (unit ? units[unit] : 1);
    return Number.isFinite(value) && value >= min && value <= max ? value : undefined;
  };
  const [withDot, withoutCommas] = [digits.replace(',', '.'), digits.replaceAll(',', '')];
  const decimal = valueOf(withDot);
  if (!isGrouped(digits)) return decimal;
  const grouped = valueOf(withoutCommas);
  if (decimal === undefined) return grouped;

  // Nobody means thousandths of a count, a pixel or a millisecond.
  const isCounted = isWhole || 'px' in units || unit === 'ms';
  if (isCounted && grouped !== undefined) return grouped;
  if (isCounted || grouped !== undefined) {
    const mend =
      grouped === undefined
        ? `${withoutCommas}${unit} is out of range`
        : `for ${withoutCommas}${unit}, leave the comma out`;
    complain(text.trim(), `is read as ${Number(withDot)}${unit}. Write a fraction with a dot; ${mend}.`);
  }
  return decimal;
}
