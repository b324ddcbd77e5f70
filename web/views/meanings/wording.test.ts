import { expect, test } from 'vitest';
import { wordingThatFits } from './wording.ts';

test('the high word of a reduced radix’s sum is worded whole in any room', () => {
  const meaning = { kind: 'partial', hue: 'partial', text: 'high word of column 17’s sum', short: 'Σ₁₇ʰ' };
  expect([200, 80, 30].map((room) => wordingThatFits(meaning, room))).toEqual([
    'high word of col. 17',
    'high 17',
    'Σ₁₇ʰ',
  ]);
});

test('a word of the product is never shortened to read as a product’s number', () => {
  const meaning = { kind: 'partial', hue: 'partial', text: 'word 9 of the product', short: 'P₉' };
  expect([200, 70].map((room) => wordingThatFits(meaning, room))).toEqual(['product word 9', 'P₉']);
});

test('a formula loses whole terms, and a constant is not cut', () => {
  const sum = { kind: 'combination', hue: 'a', text: 'a₁₄ + 219·a₂₈', short: 'a₁₄+219·a₂₈' };
  const constant = { kind: 'constant', hue: 'neutral', text: 'the constant 0x5cf5d3ed', short: '0x5cf5d3ed' };
  expect([sum, constant].map((meaning) => wordingThatFits(meaning, 60))).toEqual(['a₁₄+…', 'const.']);
});
