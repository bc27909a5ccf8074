// Parses the number in an attribute. A comma marks decimals in much of the world and groups thousands in the rest, so
// both are accepted. A dot always marks decimals.

/** The units that a number may end in, each with the amount to divide the number by. */
export type Units = Record<string, number>;

/**
 * Logs a warning about a part of an attribute's value. Without `doubt`, the warning says that the part was ignored.
 * With it, the part was used, and the warning is the part followed by `doubt`.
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

/** Returns `undefined` if the text is not a number, or if the number is out of range. */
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

  // For a count, pixels or milliseconds, "1,200" surely means 1200 and not 1.2.
  const isCounted = isWhole || 'px' in units || unit === 'ms';
  if (isCounted && grouped !== undefined) return grouped;
  if (isCounted || grouped !== undefined) {
    const advice =
      grouped === undefined
        ? `${withoutCommas}${unit} is out of range`
        : `for ${withoutCommas}${unit}, leave the comma out`;
    complain(text.trim(), `is read as ${Number(withDot)}${unit}. Write a fraction with a dot; ${advice}.`);
  }
  return decimal;
}
