// Holds each word's column to its weight in the result. Where the two disagree, the word is unplaced.
import type { FlowNode, NodeId } from '../algebra/flow.ts';
import { isOneLimb } from './forms.ts';
import type { Radix } from './layout.ts';
import { type Position, type Positions, slackBits } from './positions.ts';
import { isData, limbFactors, type Shape } from './shapes.ts';
import type { Share } from './types.ts';
import { type Claim, weightOf, worthOf } from './weights.ts';

/** Modulo p, a word may count a few times over in its own column, as the 2·E and 3·E of a reduction do. */
const SMALL_MULTIPLES = [1n, 2n, 3n, 4n, -1n];

/** One level of Karatsuba has a word count in two columns, and further levels in this many or more. */
const FEWEST_NESTED = 4;

interface Subject {
  nodes: readonly FlowNode[];
  shapes: readonly Shape[];
  positions: Positions;
  radix: Radix;
  modulus?: bigint;
}

function untracedWords(
  { nodes, shapes, positions }: Subject,
  claims: readonly (readonly Claim[])[],
): Set<NodeId> {
  const untraced = new Set<NodeId>();
  // A word with a claim has a weight to be held to, and bitwise logic, as in a test for zero, makes no part of a sum.
  const hasOnlyAGuess = (id: NodeId): boolean =>
    shapes[id].kind === 'word' &&
    claims[id].length === 0 &&
    positions.of(id) !== undefined &&
    !/^x?or$/.test(nodes[id].expression.op);
  for (let id = nodes.length - 1; id >= 0; id--) {
    const { expression, args } = nodes[id];
    if (untraced.has(id) || (expression.op === 'opaque' && claims[id].length > 0))
      for (const arg of args.filter(hasOnlyAGuess)) untraced.add(arg);
  }
  return untraced;
}

export class Ledger {
  /** Words that were made for one column and count in others only, and those that are `untraced`. */
  readonly unplaced = new Set<NodeId>();
  /**
   * Words that reach the result only through an instruction that the algebra does not know, such as `rev`, and
   * words that are made of those alone.
   */
  readonly untraced: Set<NodeId>;
  readonly #subject: Subject;
  /** Flags that a subtraction reads. A flow's flag is an inverted borrow, so these count as C − 1. */
  readonly #borrows = new Set<NodeId>();
  /** The inputs whose limbs are multiplied. */
  readonly #factors = new Set<number>();
  /** Sums that were put in their products' column. */
  readonly #withProducts = new Set<NodeId>();
  readonly #claims: readonly (readonly Claim[])[];

  /** Corrects the positions as it goes. */
  constructor(subject: Subject, claims: readonly (readonly Claim[])[]) {
    this.#subject = subject;
    this.#claims = claims;
    this.untraced = untracedWords(subject, claims);
    for (const node of subject.nodes)
      for (const { form } of limbFactors(node, subject.shapes) ?? [])
        this.#factors.add(form.terms[0].operand);
    for (const { expression, args } of subject.nodes) {
      const last = args[args.length - 1];
      if (
        expression.op === 'sum' &&
        expression.bias === subject.radix.word.allOnes &&
        subject.nodes[last].isFlag
      )
        this.#borrows.add(last);
    }
    subject.nodes.forEach((_, id) => {
      if (isData(subject.shapes[id])) subject.positions.correct(id, this.#vouchedPosition(id));
    });
  }

  /** How a word counts towards the result, until each of the steps before `end` that read it. */
  sharesOf(id: NodeId, end: number): Share[] {
    const { nodes, positions } = this.#subject;
    const [position, home] = [positions.of(id), positions.column(id)];
    if (!position || home === undefined) return [];
    const { word } = nodes[id];
    const borrow = this.#borrows.has(id) ? 1n : 0n;
    const shares: Share[] = [];
    const claims = this.#claims[id].filter(({ step }) => step < end).sort((x, y) => y.step - x.step);
    claims.forEach(({ step }, index) => {
      if (claims[index + 1]?.step === step) return;
      const pending = claims.slice(0, index + 1);
      const exact = weightOf(pending);
      const worth = worthOf(word, pending);
      if (exact === 0n || worth % exact !== 0n) {
        shares.unshift({ until: step, column: home, weight: worth === 0n ? 0n : 1n, counted: worth });
        return;
      }
      const weight = this.#inOwnColumn(exact, position);
      const columns = weight === undefined ? this.#columnsOf(exact, position) : [home];
      const column = columns.includes(home) ? home : columns[0];
      shares.unshift({ until: step, column, weight: weight ?? exact, counted: worth / exact - borrow });
    });
    return shares;
  }

  #vouchedPosition(id: NodeId): Position | undefined {
    const { nodes, shapes, positions } = this.#subject;
    if (this.untraced.has(id)) {
      this.unplaced.add(id);
      return undefined;
    }
    const { expression } = nodes[id];
    const isHigh = expression.op === 'high';
    // A carry goes one column on, wherever its sum has been put.
    const position = isHigh ? positions.above(expression.sum) : positions.of(id);
    const weight = weightOf(this.#claims[id]);
    if (weight === 0n) return !isHigh && this.#preparesFactor(id) ? undefined : position;
    // A word made of unplaced words alone has no better claim to a column than they have.
    const sources = positions.links[id];
    if (sources.length > 0 && sources.every(({ from }) => this.unplaced.has(from))) {
      if (sources.every(({ from }) => this.untraced.has(from))) this.untraced.add(id);
      this.unplaced.add(id);
      return undefined;
    }
    const overflow = isHigh ? undefined : this.#overflowPosition(id, weight, position);
    if (overflow) return overflow;
    const inherited = isHigh ? undefined : this.#productsPosition(id, weight, position);
    if (inherited) return inherited;
    if (position && this.#countsAt(weight, position)) return position;
    // With no products to place them, an operand's limbs lie where they were given, wherever they come to count.
    if (position && expression.op === 'entry' && this.#factors.size === 0) return position;
    const [column] = this.#columnsOf(weight, position);
    // Only a guess gives way. What follows from a product of limbs, or from a sum that is kept, is contradicted.
    const sum = isHigh ? expression.sum : id;
    const isPlainProduct = limbFactors(nodes[sum], shapes)?.every(({ form }) => isOneLimb(form));
    const isKept = isHigh && this.#claims[sum].length > 0;
    if (!position || !(isKept || (isPlainProduct && positions.unfolded[id]))) {
      if (isHigh) positions.correct(sum, undefined);
      return { column, offset: this.#upperWord(position) };
    }
    // A sum that counts in several columns goes to the one that its carry is kept for.
    const below = { column: column - 1, offset: 0 };
    if (isKept && !isPlainProduct && this.#countsAt(weightOf(this.#claims[sum]), below)) {
      positions.correct(sum, below);
      return positions.above(sum);
    }
    this.unplaced.add(id);
    return undefined;
  }

  /**
   * Refined Karatsuba adds one half's upper words into the other's products, so that each sum counts in many
   * columns. Of those, it is shown in the one that the products were made for.
   */
  #productsPosition(id: NodeId, weight: bigint, position: Position | undefined): Position | undefined {
    const { nodes, shapes, positions, radix } = this.#subject;
    if (radix.reduced || nodes[id].expression.op !== 'sum' || positions.unfolded[id]) return undefined;
    const columns = this.#columnsOf(weight, position);
    if (columns.length < FEWEST_NESTED) return undefined;
    const source = positions.links[id].find(({ from }) => {
      const { expression } = nodes[from];
      const sum = expression.op === 'high' ? expression.sum : from;
      const isOfProducts = this.#withProducts.has(sum) || limbFactors(nodes[sum], shapes) !== undefined;
      return isOfProducts && columns.includes(positions.column(from) ?? -1);
    });
    if (source) this.#withProducts.add(id);
    return source && positions.of(source.from);
  }

  /**
   * Carries that are gathered above a field element, and folded later, count in several low columns at once:
   * P-256's ninth word counts in 0, 3, 6 and 7. They belong to none of those, but to the column that they are worth.
   */
  #overflowPosition(id: NodeId, weight: bigint, position: Position | undefined): Position | undefined {
    const { shapes, positions, radix } = this.#subject;
    const gathersCarries = shapes[id].kind === 'small' && positions.links[id].length > 0;
    if (!gathersCarries || radix.reduced || this.#columnsOf(weight, position).length < 2) return undefined;
    if (position && this.#inOwnColumn(weight, position) !== undefined) return undefined;
    const above = { column: radix.fieldLimbs, offset: 0 };
    return this.#inOwnColumn(weight, above) === undefined ? undefined : above;
  }

  /**
   * Whether a weight has a digit in the position's column, or is that column's modulo p. A digit of Montgomery's
   * quotient is the second kind: it is added in where p + 1 has digits, and so in other columns than its own.
   */
  #countsAt(weight: bigint, position: Position): boolean {
    return (
      this.#inOwnColumn(weight, position) !== undefined ||
      this.#columnsOf(weight, position).includes(this.#subject.positions.nearest(position))
    );
  }

  /** A multiplication's factors, and the carries between their words, belong to no column of the product. */
  #preparesFactor(id: NodeId): boolean {
    const { shapes, positions } = this.#subject;
    const shape = shapes[id];
    if (shape.kind === 'linear') return this.#factors.has(shape.form.terms[0].operand);
    const links = positions.links[id];
    const isMultiplied = shape.kind === 'word' && shape.multiplied;
    return !isMultiplied && links.length > 0 && links.every(({ from }) => !positions.of(from));
  }

  /** The weight as a small multiple of what the position weighs, if it is one. */
  #inOwnColumn(weight: bigint, { column, offset }: Position): bigint | undefined {
    const { radix, modulus } = this.#subject;
    const own = 1n << BigInt(radix.shift(column) + offset);
    if (weight === own) return own;
    const times = SMALL_MULTIPLES.find((each) =>
      modulus ? (weight - each * own) % modulus === 0n : weight === each * own,
    );
    return own === 0n ? undefined : times && times * own;
  }

  /** In a reduced radix, a column's sum has an upper word, which stays in that column. */
  #upperWord(position: Position | undefined): number {
    const { reduced, word } = this.#subject.radix;
    return reduced && position?.offset === word.bits ? word.bits : 0;
  }

  /** The columns in which a weight has a digit, lowest first: 2^32 − 2^160 has them in 1 and 5. */
  #columnsOf(weight: bigint, position: Position | undefined): number[] {
    const { radix } = this.#subject;
    const columns: number[] = [];
    let rest = radix.reduced
      ? weight >> BigInt(this.#upperWord(position)) || weight
      : weight << BigInt(slackBits(radix.word));
    for (let column = 0; rest !== 0n; column++) {
      const width = radix.width(column);
      const digit = BigInt.asIntN(width, rest - 1n) + 1n;
      if (digit !== 0n) columns.push(column);
      rest = (rest - digit) >> BigInt(width);
    }
    return columns;
  }
}
