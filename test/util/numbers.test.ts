import { expect } from '@open-wc/testing';
import { warnings } from '../support/browser.js';
import { create } from '../support/element.js';

const read = (attribute, text) =>
  create({ [attribute]: text })[attribute.replace(/-(.)/g, (_, letter) => letter.toUpperCase())];

describe('a comma with only one sensible reading', () => {
  for (const [attribute, text, value] of [
    ['grid', '1,000', 1000],
    ['grid', '12,5', 13],
    ['grid', '1.000', 1],
    ['width', '1,200', 1200],
    ['width', '1,200px', 1200],
    ['width', '1,200.5', 1200.5],
    ['width', '1.200', 1.2],
    ['height', '120,5', 120.5],
    ['gap', '0,125', 0.125],
    ['gap', '1,000', 1],
    ['magnet-return', '1,500', 1.5],
    ['magnet-return', '1,500ms', 1.5],
    ['spin', '-1,500', -1.5],
    ['seed', '1,000,000', 1_000_000],
    ['seed', '1234,567', 1234.567],
    ['duration', '1,500ms', 1.5],
    ['duration', '1,500 MS', 1.5],
    ['duration', '0,500s', 0.5],
    ['duration', '1,500ms 2,000ms', [1.5, 2]],
    ['duration', '1,500ms, 250ms', [1.5, 0.25]],
    ['duration', '1,500ms,2s,2,500ms', [1.5, 2, 2.5]],
    ['duration', '1s,500ms', [1, 0.5]],
    ['duration', '1.5,2', [1.5, 2]],
  ]) {
    it(`${attribute}="${text}" is ${value}`, () => {
      expect([read(attribute, text), warnings]).to.eql([value, []]);
    });
  }
});

describe('a comma that leaves a doubt', () => {
  for (const [attribute, text, value, reading] of [
    ['duration', '1,500', 1.5, '1.5'],
    ['duration', '1,500s', 1.5, '1.5s'],
    ['duration', '2 1,250', [2, 1.25], '1.25'],
    ['duration', '2,1,500ms', [2, 1, 0.5], 'the list 2 1 500ms'],
    ['seed', '1,234', 1.234, '1.234'],
    ['magnet-strength', '1,000%', 0.01, '1%'],
    ['magnet-return', '45,000ms', 0.045, '45ms'],
    ['flow-resolution', '32,000', 32, '32'],
  ]) {
    it(`${attribute}="${text}" is ${value}, with a warning that says so`, () => {
      expect(read(attribute, text)).to.eql(value);
      expect(warnings).to.have.length(1);
      expect(warnings[0]).to.include(attribute).and.include(`is read as ${reading}.`);
    });
  }
});

describe('commas that make no number', () => {
  for (const [attribute, text, fallback] of [
    ['width', '1.200,5', 0],
    ['grid', '1,00,0', 'auto'],
    ['gap', '2,000', 0],
  ]) {
    it(`${attribute}="${text}" gives the default and a warning`, () => {
      expect(read(attribute, text)).to.equal(fallback);
      expect(warnings).to.have.length(1);
      expect(warnings[0]).to.include(`ignores "${text}"`);
    });
  }
});
