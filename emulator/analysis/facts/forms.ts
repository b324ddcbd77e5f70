import type { LocatedOperand } from './layout.ts';
import { subscript } from './notation.ts';

export interface LimbTerm {
  /** An index into the layout's inputs. */
  operand: number;
  index: number;
  coefficient: number;
}

/** A word as a sum of input limbs, leaving out the carries between it and its neighbours. */
export interface Form {
  /** By operand, then by index. */
  terms: readonly LimbTerm[];
  /** It may have been negated under a mask, as subtractive Karatsuba does. */
  absolute: boolean;
}

export function scaleForm(form: Form, factor: number): Form {
  if (factor === 1) return form;
  return { ...form, terms: form.terms.map((term) => ({ ...term, coefficient: term.coefficient * factor })) };
}

export function addForms(forms: readonly Form[]): Form {
  if (forms.length === 1) return forms[0];
  const terms: LimbTerm[] = [];
  for (const term of forms.flatMap((form) => form.terms)) {
    const same = terms.find(({ operand, index }) => operand === term.operand && index === term.index);
    if (same) same.coefficient += term.coefficient;
    else terms.push({ ...term });
  }
  return {
    terms: terms
      .filter((term) => term.coefficient !== 0)
      .sort((x, y) => x.operand - y.operand || x.index - y.index),
    absolute: forms.some((form) => form.absolute),
  };
}

/** A limb or a multiple of one. Where Karatsuba's halves differ in length, ±a₃ is a word of their difference. */
export function isOneLimb({ terms, absolute }: Form): boolean {
  return terms.length === 1 && !absolute;
}

export function lowestIndex(form: Form): number {
  return Math.min(...form.terms.map((term) => term.index));
}

/** The constant that all of a form's limbs share: 2 for 2·a₁. */
export function commonFactor({ terms }: Form): number {
  const factor = Math.abs(terms[0].coefficient);
  return terms.every((term) => Math.abs(term.coefficient) === factor) ? factor : 1;
}

/** Whether there are over four terms, and the first two and the last tell what the rest are. */
function isLongSeries(terms: readonly LimbTerm[]): boolean {
  const [first, second] = terms;
  const continues = ({ operand, index, coefficient }: LimbTerm, place: number): boolean =>
    operand === first.operand &&
    Math.abs(coefficient) === 1 &&
    index === first.index + place * (second.index - first.index);
  return terms.length > 4 && terms.every(continues);
}

type IndexText = (index: number) => string;

/** A term without its sign. */
function limbText(
  { operand, index, coefficient }: LimbTerm,
  inputs: readonly LocatedOperand[],
  indexText: IndexText,
): string {
  const size = Math.abs(coefficient);
  const { name, limbs } = inputs[operand];
  return `${size === 1 ? '' : `${size}·`}${name}${limbs.length > 1 ? indexText(index) : ''}`;
}

/** `a₀ ± a₂ ± a₄`, for limbs whose signs depend on the input. */
export function eitherSignText(
  { terms }: Form,
  inputs: readonly LocatedOperand[],
  indexText = subscript,
): string {
  const limbs = terms.map((term) => limbText(term, inputs, indexText));
  return (isLongSeries(terms) ? [limbs[0], limbs[1], '…', limbs.at(-1)] : limbs).join(' ± ');
}

/** `a₃`, `2·a₁`, `a₀ + a₅`, `|a₀ − a₄|`. `indexText` writes an index as a subscript. */
export function formText(form: Form, inputs: readonly LocatedOperand[], indexText = subscript): string {
  if (form.absolute && form.terms.length > 2) return `|${eitherSignText(form, inputs, indexText)}|`;
  const negate = form.absolute && form.terms[0].coefficient < 0;
  const terms = negate ? scaleForm(form, -1).terms : form.terms;
  const text = terms
    .toSorted((x, y) => Math.sign(y.coefficient) - Math.sign(x.coefficient))
    .map((term, place) => {
      const limb = limbText(term, inputs, indexText);
      if (place === 0) return term.coefficient < 0 ? `−${limb}` : limb;
      return `${term.coefficient < 0 ? '−' : '+'} ${limb}`;
    })
    .join(' ');
  if (!form.absolute) return text;
  return terms.length > 1 ? `|${text}|` : `±${text}`;
}

/** As `formText`, in parentheses where a product needs them. */
export function factorText(form: Form, inputs: readonly LocatedOperand[], indexText = subscript): string {
  const text = formText(form, inputs, indexText);
  return form.terms.length > 1 && !form.absolute ? `(${text})` : text;
}
