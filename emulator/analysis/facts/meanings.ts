import { isCall } from '../../arm/operations.ts';
import type { NodeId, SumExpression } from '../algebra/flow.ts';
import { type AnnotatedFlow, isZero } from './annotated-flow.ts';
import { floats } from './floats-loader.ts';
import { eitherSignText, type Form, factorText, formText } from './forms.ts';
import { exactForm, exactText, isProductOfNames, operandValue, wholeOfField } from './formulas.ts';
import {
  foreignMeaning,
  neutral,
  pointerMeaning,
  RETURN_ADDRESS,
  returnAddressWords,
} from './non-arithmetic.ts';
import { constantText, powerOfTwo, subscript, withArticle } from './notation.ts';
import { type BitField, isData, type Linear, limbFactors } from './shapes.ts';
import type { Hue, Meaning, MeaningKind } from './types.ts';

export function inputHue(operand: number): Hue {
  return operand % 2 === 0 ? 'a' : 'b';
}

/** `out₃`, or `a₃′` where the result takes the place of an input. */
export function resultLabel({ inputs }: AnnotatedFlow, name: string, index: number): string {
  return `${name}${subscript(index)}${inputs.some((input) => input.name === name) ? '′' : ''}`;
}

/** Names every node. */
export function meaningsOf(annotated: AnnotatedFlow): Meaning[] {
  const namer = new Namer(annotated);
  for (let id = 0; id < annotated.flow.nodes.length; id++) namer.meanings.push(namer.name(id));
  return namer.meanings;
}

function meaning(kind: MeaningKind, hue: Hue, text: string, short = text, column?: number): Meaning {
  return { kind, hue, text, short, column };
}

class Namer {
  readonly meanings: Meaning[] = [];
  readonly #annotated: AnnotatedFlow;
  readonly #bits: number;
  readonly #floats: ReadonlyMap<NodeId, string> | undefined;
  readonly #returnWords: ReadonlySet<NodeId>;
  /** The two factors multiplied, once it is needed. */
  #product: bigint | undefined;

  constructor(annotated: AnnotatedFlow) {
    this.#annotated = annotated;
    this.#bits = annotated.flow.width.bits;
    this.#floats = floats?.floatLabelsOf(annotated.flow);
    this.#returnWords = returnAddressWords(annotated.flow);
  }

  name(id: NodeId): Meaning {
    const { flow, shapes, resultOf, results, isContinuation } = this.#annotated;
    const { word, step } = flow.nodes[id];
    const shape = shapes[id];
    const result = resultOf.get(id);
    if (result && step !== undefined && isData(shape)) {
      const { name } = results[result.operand];
      const label = resultLabel(this.#annotated, name, result.index);
      // What a stretch in the middle of a function leaves behind is not that function's result.
      const text = isContinuation
        ? `limb ${result.index} of ${name}`
        : `result limb ${result.index}${results.length > 1 ? ` of ${name}` : ''}`;
      return meaning(
        'result',
        'result',
        text,
        label,
        result.index + (results[result.operand].firstColumn ?? 0),
      );
    }
    if (this.#returnWords.has(id)) return RETURN_ADDRESS;
    // An input keeps its name.
    const float = shape.kind !== 'linear' && this.#floats?.get(id);
    if (float) return neutral('other', `the float ${float}`, float);
    if (this.#annotated.ledger.unplaced.has(id))
      return neutral('unplaced', flow.nodes[id].isFlag ? 'an unplaced carry' : 'an unplaced word', '?');
    switch (shape.kind) {
      case 'constant':
        if (this.#isReturnAddress(id)) return neutral('saved', 'a return address', 'ret');
        return word === 0
          ? neutral('zero', 'zero', '0')
          : neutral('constant', `the constant ${constantText(word)}`, constantText(word));
      case 'pointer':
        return pointerMeaning(this.#annotated, id);
      case 'foreign':
        return foreignMeaning(this.#annotated, id);
      case 'linear':
        return this.#linear(id, shape) ?? this.#partial(id);
      case 'gated': {
        const [passed, mask] = [this.meanings[shape.word], shapes[shape.mask]];
        const topBitOf = mask.kind === 'small' ? mask.topBitOf : undefined;
        const by = topBitOf ? ` by ${formText(topBitOf, this.#annotated.inputs)}’s top bit` : '';
        const column = this.#annotated.positions.column(id);
        return meaning(
          column === undefined ? 'other' : 'partial',
          'carry',
          `${passed.kind === 'constant' ? passed.short : passed.text} masked${by}`,
          `${passed.short}?`,
          column,
        );
      }
      case 'small':
        if (shape.name) return meaning('limb', 'carry', shape.name);
        if (!shape.mask || word % flow.width.allOnes !== 0)
          return this.#topBits(id) ?? this.#carry(id) ?? this.#fewBits(id);
        if (!shape.topBitOf)
          return meaning('mask', 'carry', `a mask of all ${word === 0 ? 'zeros' : 'ones'}`, 'mask');
        return meaning(
          'mask',
          'carry',
          `a mask from ${formText(shape.topBitOf, this.#annotated.inputs)}’s top bit`,
          'mask',
        );
      case 'word':
        return (
          this.#productHalf(id) ??
          this.#topBits(id) ??
          this.#productWord(id) ??
          this.#carry(id) ??
          this.#partial(id)
        );
    }
  }

  #isReturnAddress(id: NodeId): boolean {
    const { flow } = this.#annotated;
    const { step, expression } = flow.nodes[id];
    const maker = step === undefined ? undefined : flow.steps[step - flow.first];
    return maker !== undefined && expression.op === 'constant' && isCall(maker.instruction);
  }

  /** Undefined where the formula does not give the word. */
  #linear(id: NodeId, { form, field }: Linear): Meaning | undefined {
    const { flow, inputs, products, positions } = this.#annotated;
    const [{ operand, coefficient }] = form.terms;
    const isLimb = form.terms.length === 1 && coefficient === 1 && !form.absolute;
    const isInput = flow.nodes[id].step === undefined;
    const hue =
      form.terms.every((term) => term.operand === operand) && (products || isLimb)
        ? inputHue(operand)
        : 'partial';
    const column = positions.column(id);
    const kind = isLimb && (isInput || field) ? 'limb' : 'combination';
    const isSigned = form.absolute && !this.#isNegatedSinceSummed(id);
    const text = isSigned ? `±${eitherSignText(form, inputs)}` : formText(form, inputs);
    if (field) {
      const whole = wholeOfField(this.#annotated, id);
      if (whole === undefined || !['limb', 'combination'].includes(this.meanings[whole].kind)) {
        const name = factorText(form, inputs).replaceAll(' ', '');
        const what = field.mixed ? 'the two halves, combined, of' : 'a word made from bits of';
        return meaning(kind, hue, `${what} ${text}`, `${name}${field.mixed ? '±' : '…'}`, column);
      }
      const moved = field.at > 0 ? `, shifted left by ${field.at}` : '';
      const full = `${fieldText(field, this.#bits)} of ${this.meanings[whole].text}${moved}`;
      return meaning(
        kind,
        hue,
        full,
        `${asFactor(this.meanings[whole].short)}${field.lsb === 0 ? 'ˡ' : 'ʰ'}`,
        column,
      );
    }
    if (isInput) return meaning(kind, hue, text, text, column);
    const exact = exactForm(this.#annotated, flow.nodes[id].word, form);
    if (!exact) return undefined;
    const unfinished = this.#halfNegated(id, form);
    if (unfinished) return { ...unfinished, kind, hue, column, exact: exactText(this.#annotated, exact) };
    const carried = exact.carried === 0 || form.absolute ? '' : exact.carried > 0 ? ' + carry' : ' − borrow';
    const formula = exactText(this.#annotated, exact);
    const short = isLimb ? `${text}′` : (carried ? formula : text).replaceAll(' ', '');
    return {
      ...meaning(kind, hue, text + carried, short, column),
      exact: carried || form.absolute ? formula : undefined,
    };
  }

  /** A difference of absolute values has a sign of its own, until it too is XORed with a mask. */
  #isNegatedSinceSummed(id: NodeId): boolean {
    const { flow, shapes } = this.#annotated;
    const { expression, args } = flow.nodes[id];
    const parts = args.filter((arg) => shapes[arg].kind === 'linear');
    return expression.op === 'xor' || (parts.length === 1 && this.#isNegatedSinceSummed(parts[0]));
  }

  /** To negate under a mask is to XOR with it and then add 1. In between, a word is not yet of the absolute value. */
  #halfNegated(id: NodeId, { terms }: Form): Pick<Meaning, 'text' | 'short'> | undefined {
    const { flow, shapes, users } = this.#annotated;
    const { expression, args, word } = flow.nodes[id];
    const finishes = (user: NodeId): boolean => {
      const shape = shapes[user];
      return (
        flow.nodes[user].expression.op === 'sum' &&
        shape.kind === 'linear' &&
        shape.form.terms.length === terms.length
      );
    };
    const source = args.find((arg) => shapes[arg].kind === 'linear');
    if (expression.op !== 'xor' || source === undefined || !users[id].some(finishes)) return undefined;
    const { text, short } = this.meanings[source];
    return word === flow.nodes[source].word
      ? { text, short }
      : { text: `NOT ${asFactor(text)}`, short: `¬${asFactor(short)}` };
  }

  /** A word of one product to which nothing has been added. */
  #productHalf(id: NodeId): Meaning | undefined {
    const { flow, shapes, products, productOf, positions } = this.#annotated;
    const { expression } = flow.nodes[id];
    const sum = expression.op === 'high' ? expression.sum : id;
    const index = productOf.get(sum);
    if (index === undefined || !products) return undefined;
    if (
      !(flow.nodes[sum].expression as SumExpression).terms.every(({ node }) => isZero(this.#annotated, node))
    )
      return undefined;
    const { label } = products.list[index];
    const short = label.replaceAll(/[· ]/g, '');
    const halves =
      limbFactors(flow.nodes[sum], shapes)?.filter(({ field }) => field && 2 * field.width <= this.#bits) ??
      [];
    if (halves.length === 2) {
      const names = (flow.nodes[sum].expression as SumExpression).factors?.map(
        ({ node }) => this.meanings[node].short,
      );
      return meaning(
        'product',
        'partial',
        `${names?.join('·')}, a ${this.#bits / 2}-bit part of ${label}`,
        names?.join(''),
        positions.column(id),
      );
    }
    // Where a factor has taken a carry, or has overflowed its word, the label is not quite the product.
    if (!isProductOfNames(this.#annotated, sum)) return undefined;
    const half = sum === id ? 'low' : 'high';
    return meaning(
      'product',
      sum === id ? 'partial' : 'carry',
      `${half} half of ${label}`,
      `${short}${sum === id ? 'ˡ' : 'ʰ'}`,
      positions.column(id),
    );
  }

  /** What lies above a modulus that ends inside a word, gathered to be folded, and then its multiple. */
  #topBits(id: NodeId): Meaning | undefined {
    const { shapes, positions, radix, users } = this.#annotated;
    const made = positions.links[id].find(({ folds }) => folds);
    if (
      made &&
      this.#annotated.flow.nodes[id].expression.op === 'sum' &&
      (shapes[id].kind === 'small' || positions.links[id].length === 1) &&
      this.meanings[made.from].kind === 'carry'
    ) {
      const { short } = this.meanings[made.from];
      return meaning(
        'partial',
        'partial',
        `${made.scale} times ${withArticle(this.meanings[made.from])}`,
        `${made.scale}·${short}`,
        positions.column(id),
      );
    }
    const fold = positions.links[users[id][0]]?.find(({ from, folds }) => folds && from === id);
    const exponent = fold && positions.foldFactors.get(fold.scale);
    if (!exponent || exponent % this.#bits === 0 || radix.reduced) return undefined;
    return meaning('carry', 'carry', `the bits from ${powerOfTwo(exponent)} up`, 'top', positions.column(id));
  }

  /** A finished word of the double-length product, which only the reduction reads. */
  #productWord(id: NodeId): Meaning | undefined {
    const { flow, positions, radix, users, products, resultOf } = this.#annotated;
    const readers = users[id].filter((user) => flow.nodes[user].expression.op !== 'high');
    const column = positions.column(id);
    if (products?.blocks.length !== 1 || radix.reduced || column === undefined || !positions.unfolded[id])
      return undefined;
    const isFinished = readers.length > 0 && readers.every((user) => !positions.unfolded[user]);
    // Three times the top word, which a reduction may prepare, is not that word.
    const isMultiple =
      flow.nodes[id].expression.op === 'lsl' ||
      flow.nodes[id].args.some((arg) => flow.nodes[arg].expression.op === 'lsl');
    if (!isFinished || isMultiple || flow.nodes[id].isFlag || resultOf.size > products.a.limbs + 1)
      return undefined;
    this.#product ??=
      operandValue(this.#annotated, products.a.name) * operandValue(this.#annotated, products.b.name);
    if (
      BigInt.asUintN(this.#bits, this.#product >> BigInt(this.#bits * column)) !== BigInt(flow.nodes[id].word)
    )
      return undefined;
    return meaning('partial', 'partial', `word ${column} of the product`, `P${subscript(column)}`, column);
  }

  #carry(id: NodeId): Meaning | undefined {
    const { flow, shapes, positions, radix } = this.#annotated;
    const { expression, isFlag } = flow.nodes[id];
    const sum = expression.op === 'high' ? flow.nodes[expression.sum].expression : undefined;
    const borrows = isFlag && sum?.op === 'sum' && sum.bias > 0;
    const position = positions.of(id);
    if (!position) {
      const source = expression.op === 'high' ? shapes[expression.sum] : undefined;
      if (source?.kind !== 'linear') return undefined;
      const text = formText(source.form, this.#annotated.inputs);
      return meaning('carry', 'carry', `${borrows ? 'borrow from' : 'carry out of'} ${text}`, 'C');
    }
    const column = positions.nearest(position);
    if (radix.reduced && position.offset >= this.#bits && expression.op === 'high') {
      return isFlag
        ? meaning('carry', 'carry', `${borrows ? 'borrow' : 'carry'} within column ${column}`, 'C', column)
        : undefined;
    }
    const isShiftedOut =
      (expression.op === 'lsr' || expression.op === 'asr') && positions.column(expression.x) === column - 1;
    const sources = positions.links[id].filter(({ folds }) => !folds);
    const passesOn =
      expression.op !== 'sum' && sources.some(({ from }) => this.meanings[from].kind === 'carry');
    if (expression.op !== 'high' && !isShiftedOut && !passesOn && shapes[id].kind !== 'small')
      return undefined;
    const isInsideColumn = !radix.reduced && position.offset > 0 && position.column === column;
    if (expression.op !== 'high' && (sources.length === 0 || isInsideColumn)) return undefined;
    if (column === 0 && !radix.reduced && !isFlag) return this.#partial(id);
    const what = borrows
      ? 'borrow from'
      : radix.reduced && position.offset >= this.#bits
        ? 'high word of the carry into'
        : 'carry into';
    return meaning('carry', 'carry', `${what} column ${column}`, `c${subscript(column)}`, column);
  }

  #fewBits(id: NodeId): Meaning {
    const { flow, positions, radix } = this.#annotated;
    // The high word of a column's sum is that, however few bits it can have.
    if (radix.reduced && !flow.nodes[id].isFlag && positions.of(id)?.offset === this.#bits)
      return this.#partial(id);
    return meaning('other', 'carry', flow.nodes[id].isFlag ? 'the carry flag' : 'a few bits', 'bits');
  }

  #partial(id: NodeId): Meaning {
    const { flow, shapes, positions, radix } = this.#annotated;
    const { expression } = flow.nodes[id];
    if (
      expression.op === 'xor' &&
      shapes[expression.x].kind === 'linear' &&
      shapes[expression.y].kind === 'linear'
    ) {
      const [x, y] = [this.meanings[expression.x].short, this.meanings[expression.y].short];
      return meaning('other', 'partial', `${x} ⊕ ${y}`, `${x}⊕${y}`);
    }
    const column = positions.column(id);
    if (column === undefined) return neutral('other', 'a word made from the operands', '…');
    if (radix.reduced && positions.of(id)?.offset === this.#bits) {
      return meaning(
        'partial',
        'partial',
        `high word of column ${column}’s sum`,
        `Σ${subscript(column)}ʰ`,
        column,
      );
    }
    return meaning('partial', 'partial', `partial sum of column ${column}`, `Σ${subscript(column)}`, column);
  }
}

/** A name, in parentheses unless it is one limb or is closed by bars. */
function asFactor(name: string): string {
  return /^(\|.*\||[^ +−·±¬]*)$/.test(name) ? name : `(${name})`;
}

function fieldText({ lsb, width }: BitField, wordBits: number): string {
  if (lsb === 0) return `low ${width} bits`;
  return lsb + width === wordBits ? `high ${width} bits` : `bits ${lsb} to ${lsb + width - 1}`;
}
