// Puts naga's reports of type errors into the words of WGSL.

const SCALARS = { Uint: 'u32', Sint: 'i32', Float: 'f32', Bool: 'bool' };
const SIZES = { Bi: 2, Tri: 3, Quad: 4 };
const OPERATORS = {
  Add: '+',
  Subtract: '-',
  Multiply: '*',
  Divide: '/',
  Modulo: '%',
  Equal: '==',
  NotEqual: '!=',
  Less: '<',
  LessEqual: '<=',
  Greater: '>',
  GreaterEqual: '>=',
  And: '&',
  ExclusiveOr: '^',
  InclusiveOr: '|',
  LogicalAnd: '&&',
  LogicalOr: '||',
  ShiftLeft: '<<',
  ShiftRight: '>>',
};

/** Such as `vec3f` for `Vector { size: Tri, scalar: Scalar { kind: Float, width: 4 } }`. @param {string} described */
function typeOf(described) {
  const scalar = SCALARS[/kind: (\w+)/.exec(described)?.[1]];
  const sizes = [...described.matchAll(/: (Bi|Tri|Quad)\b/g)].map(([, size]) => SIZES[size]);
  if (!scalar || !sizes.length) return scalar ?? described;
  return `${sizes.length > 1 ? 'mat' : 'vec'}${sizes.join('x')}${scalar === 'bool' ? '<bool>' : scalar[0]}`;
}

/** naga begins such a report with "Function … is invalid", and names the cause only at its end. @param {string} report */
export function explained(report) {
  const cause = report
    .match(/^ *= .*/gm)
    ?.at(-1)
    .replace(/^ *= /, '');
  if (!cause || !/^error: .* is invalid/.test(report)) return report;
  const [, operation, ...sides] =
    /Operation (\w+) can't work with .*?\(of type (.*)\) and .*?\(of type (.*)\)/.exec(cause) ?? [];
  const [left, right] = sides.map(typeOf);
  const headline = operation
    ? `"${OPERATORS[operation] ?? operation}" can't join ${left} and ${right}. Convert one side to the type of the other.`
    : cause.replace(/ \[\d+\]/g, '');
  return report.replace(/^.*/, () => `error: ${headline}`).replace(/ *naga::ir::.*|^ *= .*\n/gm, '');
}
