// Adapts the script of the Basis Universal transcoder, which three.js publishes. As it comes, that script is no module,
// and it compiles its bindings from strings, which would need 'unsafe-eval' in a page's Content Security Policy.

const SCRIPT = 'three/examples/jsm/libs/basis/basis_transcoder.js';

/** This makes the function by which JavaScript calls one of C++. */
const CALL_INTO_WASM = `
function craftInvokerFunction(name, [result, self, ...parameters], classType, invoke, target) {
  return function (...values) {
    const destructors = [];
    const wired = parameters.map((type, index) => type.toWireType(destructors, values[index]));
    if (self && classType) wired.unshift(self.toWireType(destructors, this));
    const returned = invoke(target, ...wired);
    runDestructors(destructors);
    if (!result.isVoid) return result.fromWireType(returned);
  };
}`;

/** This makes the function by which C++ calls one of JavaScript. Kind 0 is a function, 1 a constructor and 2 a method. */
const CALL_FROM_WASM = `
var __emval_get_method_caller = (count, typesAddress, kind) => {
  const [result, ...parameters] = emval_lookupTypes(count, typesAddress);
  return emval_addMethodCaller((self, callee, destructors, address) => {
    const values = parameters.map((type) => {
      const value = type.readValueFromPointer(address);
      address += type.argPackAdvance;
      return value;
    });
    const returned = kind === 1 ? new callee(...values) : callee.apply(self, values);
    if (!result.isVoid) return emval_returnValue(result, destructors, returned);
  });
};`;

/** @type {[RegExp, string][]} */
const EDITS = [
  [/function newFunc\(.*?(?=var __embind_register_class_constructor=)/, CALL_INTO_WASM],
  [/var __emval_get_method_caller=.*?(?=var __emval_get_module_property=)/, CALL_FROM_WASM],
  // A page's bundler would try to find Node's modules and globals.
  [/if \(typeof __filename.*/, ''],
  [/(?<=var ENVIRONMENT_IS_NODE=)[^;]*/, 'false'],
  [/if\(ENVIRONMENT_IS_NODE\)\{var fs=.*?else (?=if\(ENVIRONMENT_IS_WEB)/, ''],
  [/if \(typeof exports ===[^]*/, 'export default BASIS;'],
];

/** @returns {import('vite').Plugin} */
export function basisTranscoder() {
  return {
    name: 'basis-transcoder',
    transform(code, id) {
      if (!id.endsWith(SCRIPT)) return;
      for (const [pattern, replacement] of EDITS) {
        if (!pattern.test(code)) this.error(`${SCRIPT} has changed, and no longer matches ${pattern}.`);
        code = code.replace(pattern, replacement);
      }
      return { code, map: { mappings: '' } };
    },
  };
}
