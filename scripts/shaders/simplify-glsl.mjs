// Undoes the long-windedness of naga's GLSL. What is computed, and in what order of operations, stays the same.
import { closing, isName } from './tokens.mjs';

/** From the loosest to the tightest. */
const BINARY = ['? :', '||', '&&', '|', '^', '&', '== !=', '< > <= >=', '<< >>', '+ -', '* / %'];
const [CONDITIONAL, PREFIX, POSTFIX] = [0, BINARY.length, BINARY.length + 1];

const endsValue = (token = '') => /^[\w)\]]/.test(token) && token !== 'return';

/** How tightly the operator at an index binds, or -1 if it is no operator. */
function precedence(tokens, at) {
  if (['-', '!', '~'].includes(tokens[at]) && !endsValue(tokens[at - 1])) return PREFIX;
  if (['.', '['].includes(tokens[at])) return POSTFIX;
  return BINARY.findIndex((operators) => operators.split(' ').includes(tokens[at]));
}

/** naga puts brackets round every operation. */
function withoutNeedlessBrackets(input) {
  const tokens = [...input];
  for (let start = tokens.length - 1; start >= 0; start--) {
    if (tokens[start] !== '(' || endsValue(tokens[start - 1])) continue;
    const end = closing(tokens, start);
    const inner = loosestOf(tokens, start + 1, end);
    const [left, right] = [precedence(tokens, start - 1), precedence(tokens, end + 1)];
    const fitsLeft = inner > left || tokens[start - 1] === '[';
    const fitsRight = inner > right || (inner === right && inner !== CONDITIONAL);
    if (!fitsLeft || !fitsRight) continue;
    tokens.splice(end, 1);
    tokens.splice(start, 1);
  }
  return tokens;
}

/** Cuts after each semicolon and brace. */
function statementsOf(tokens) {
  const statements = [[]];
  for (const token of tokens) {
    statements.at(-1).push(token);
    if (';{}'.includes(token)) statements.push([]);
  }
  return statements.slice(0, -1);
}

const isDeclaration = ([type, name, equals]) => isName(type) && isName(name) && equals === '=';
const usesAt = (statement, name) =>
  statement.flatMap((token, at) => (token === name && statement[at - 1] !== '.' ? [at] : []));

/** The index of the statement that closes the block in which the statement at `start` is. */
function blockEnd(statements, start) {
  let at = start;
  for (let depth = 1; depth > 0;) depth += { '{': 1, '}': -1 }[statements[++at].at(-1)] ?? 0;
  return at;
}

/**
 * naga puts the result of each read and each call into a variable such as `_e12`, and that of each `&&` into a `bool`. This writes the value where it is
 * used, if only declarations lie between, since those can't change it. So it does for any variable that is read only once.
 */
function inlineTemporaries(statements) {
  for (let at = statements.length - 1; at > 0; at--) {
    const [type, name] = statements[at];
    if (!isDeclaration(statements[at])) continue;
    const value = statements[at].slice(3, -1);
    const rest = statements.slice(at + 1, blockEnd(statements, at) + 1);
    const users = rest.filter((statement) => usesAt(statement, name).length);
    const isSetAgain = users.some(([first]) => first === name);
    if (!users.length || isSetAgain || !rest.slice(0, rest.indexOf(users.at(-1))).every(isDeclaration))
      continue;
    // A call is not repeated. Nor does it go where it might be skipped, as derivatives need every pixel to make it.
    const isTemporary = type === 'bool' || /^_e\d+$/.test(name);
    const isCheap = isTemporary && (!value.includes('(') || value[0] === 'pb_has');
    const isConditional = users[0].some((token) => ['?', '&&', '||'].includes(token));
    if (!isCheap && (isConditional || usesAt(users.flat(), name).length > 1)) continue;
    for (const user of users)
      for (const index of usesAt(user, name).reverse()) user.splice(index, 1, '(', ...value, ')');
    statements.splice(at, 1);
  }
}

/** naga declares each variable at the top of its function, with a zero. This declares it where it is first set. */
function declareLate(statements) {
  for (let at = statements.findIndex((each, index) => index && !isDeclaration(each)) - 1; at > 0; at--) {
    const [type, name] = statements[at];
    const uses = statements.flatMap((each, index) =>
      index > at && usesAt(each, name).length ? [index] : [],
    );
    const first = statements[uses[0]];
    const isSet = first?.[0] === name && first[1] === '=' && usesAt(first, name).length === 1;
    if (!isSet || uses.at(-1) > blockEnd(statements, uses[0])) continue;
    first.unshift(type);
    statements.splice(at, 1);
  }
}

const textOf = (statements) => statements.flat().join(' ');

/** naga writes `a && b` and `a || b` as a variable that both branches of an `if` set. This writes the operator again. */
function restoreShortCircuits(statements) {
  for (let at = statements.length - 6; at > 0; at--) {
    const found = /^if (\(.*\)) \{ (\w+) = ([^;{}]*) ; \} else \{ \2 = (true|false) ; \}$/.exec(
      textOf(statements.slice(at, at + 6)),
    );
    if (!found) continue;
    const [, condition, name, value, otherwise] = found;
    // For `||`, naga tests the opposite of the first operand.
    const [, opposite = `( ! ${condition} )`] = /^\( ! (\(.*\)) \)$/.exec(condition) ?? [];
    const first = otherwise === 'false' ? `${condition} &&` : `${opposite} ||`;
    statements.splice(at, 6, `${name} = ( ${first} ( ${value} ) ) ;`.split(' '));
  }
}

/** naga writes a `for` as an endless loop, with a flag that skips the step the first time round. */
function restoreForLoops(statements) {
  const LOOP =
    /^bool (\w+) = true ; while \( true \) \{ if \( ! \1 \) \{ ([^;{}]*) ; \} \1 = false ; if \( ([^;{}]*) \) \{ \} else \{ break ; \}$/;
  for (let at = statements.length - 11; at > 0; at--) {
    const [, , step, condition] = LOOP.exec(textOf(statements.slice(at, at + 11))) ?? [];
    if (!step) continue;
    statements.splice(at, 11, `for ( ; ${condition} ; ${step} ) {`.split(' '));
    // The body is a block of its own inside that.
    const end = textOf([statements[at + 1]]) === '{' && blockEnd(statements, at + 1);
    if (end && end + 1 === blockEnd(statements, at))
      for (const index of [end, at + 1]) statements.splice(index, 1);
  }
}

/** How tightly the loosest operator outside any brackets binds. */
function loosestOf(tokens, start, end) {
  let loosest = POSTFIX;
  for (let at = start; at < end; at++) {
    if ('(['.includes(tokens[at])) at = closing(tokens, at);
    else if (precedence(tokens, at) >= 0) loosest = Math.min(loosest, precedence(tokens, at));
  }
  return loosest;
}

/** naga gives both sides of a sum or a quotient the same type, as in `v + vec3(1.0)`. GLSL takes the number as it is. */
function withoutNeedlessVectors(tokens) {
  const SECOND_OPERAND = /(?<!\breturn)(?<=[\w.)\]]) ([-+/]) vec\d \( ([\d.][\d.e-]*) \)(?! [*.[])/g;
  return tokens.join(' ').replace(SECOND_OPERAND, ' $1 $2').split(' ');
}

/** naga writes `a += b` as `a = a + b`. */
function withCompoundAssignment(statement) {
  const target = statement.slice(0, Math.max(statement.indexOf('='), 0));
  const operatorAt = target.length * 2 + 1;
  const isRepeated =
    target.length && target.every((token, at) => token === statement[target.length + 1 + at]);
  if (!isRepeated || !/^[-+*/]$/.test(statement[operatorAt])) return statement;
  if (loosestOf(statement, operatorAt + 1, statement.length) <= precedence(statement, operatorAt))
    return statement;
  return [...target, `${statement[operatorAt]}=`, ...statement.slice(operatorAt + 1)];
}

/**
 * @param {string[]} tokens One top-level declaration.
 * @returns {string[]}
 */
export function simplified(tokens) {
  const short = tokens.map((token) => token.replace(/^mat(\d)x\1$/, 'mat$1'));
  if (tokens.at(-1) !== '}') return short;
  // Values are moved on the promise that a call changes no variable.
  const writesOutside = statementsOf(tokens).some(([name, equals]) => name === 'pointSize' && equals === '=');
  if (tokens.includes('inout') || (writesOutside && tokens[1] !== 'main'))
    throw new SyntaxError(
      `The function ${tokens[1]} must return its result, and not write through a pointer.`,
    );
  const statements = statementsOf(short);
  // One operator that has been restored can make way for another round it.
  for (let count = 0; count !== statements.length;) {
    count = statements.length;
    restoreShortCircuits(statements);
    declareLate(statements);
    inlineTemporaries(statements);
  }
  restoreForLoops(statements);
  if (statements.at(-2).join('') === 'return;') statements.splice(-2, 1);
  return statementsOf(withoutNeedlessVectors(withoutNeedlessBrackets(statements.flat()))).flatMap(
    withCompoundAssignment,
  );
}
