// naga brackets every operation. This drops the brackets that precedence makes needless.

const LEVELS = [
  ', ; { } return',
  '= += -= *= ? :',
  '||',
  '&&',
  '|',
  '^',
  '&',
  '== !=',
  '< > <= >=',
  '<< >>',
  '+ -',
  '* / %',
];
const UNARY = LEVELS.length;
const isOperand = (token) => token !== 'return' && /[\w.)\]]$/.test(token);

function levelOf(tokens, at) {
  if (/^[-!~]$/.test(tokens[at]) && !isOperand(tokens[at - 1])) return UNARY;
  const level = LEVELS.findIndex((operators) => operators.split(' ').includes(tokens[at]));
  return level < 0 ? Infinity : level;
}

/** @param {string} code Squeezed GLSL. */
export function dropBrackets(code) {
  const tokens = code.match(/\d[\d.]*e-\d+|[\w.]+|<<|>>|[<>=!+*-]=|&&|\|\||[^]/g);
  const open = [];
  for (let at = 0; at < tokens.length; at++) {
    const group = open.at(-1);
    if (tokens[at] === '(') open.push({ start: at, loosest: Infinity });
    else if (group && tokens[at] !== ')') group.loosest = Math.min(group.loosest, levelOf(tokens, at));
    if (tokens[at] !== ')') continue;
    const { start, loosest } = open.pop();
    const [before, after] = [tokens[start - 1], tokens[at + 1]];
    const left = /[([]/.test(before) ? 0 : levelOf(tokens, start - 1);
    const right = /[)\]]/.test(after) ? 0 : levelOf(tokens, at + 1);
    // Both ends count as loose for a whole value, even a conditional one; `- -` must stay apart.
    const isWhole = /^([([,=]|return)$/.test(before) && /[)\],;]/.test(after);
    if (isOperand(before) || (before === '-' && tokens[start + 1] === '-')) continue;
    if (!isWhole && (loosest <= left || loosest < right || loosest < 2)) continue;
    tokens.splice(at, 1);
    tokens.splice(start, 1, ...(before === 'return' ? [' '] : []));
    at -= before === 'return' ? 1 : 2;
    if (open.length) open.at(-1).loosest = Math.min(open.at(-1).loosest, loosest);
  }
  return tokens.join('');
}
