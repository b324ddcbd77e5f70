import type { RegisterId } from '../../arm/registers.ts';

/*
 * What the pictures draw: plain data about one field operation, for all of its steps at once.
 * Steps are counted from the start of the run, and words are unsigned. Column k weighs as limb k does.
 */

/**
 * An index into `Facts.values`. A value keeps its id when it is moved, stored or loaded. Those that are
 * internal to an instruction, such as a shifted operand, have no stays.
 */
export type ValueId = number;

/** Which of the site's colours something takes. */
export type Hue = 'a' | 'b' | 'result' | 'partial' | 'carry' | 'neutral';

export type WordLocation =
  | { kind: 'register'; register: RegisterId; name: string }
  /** `name` is `[sp+8]` (by sp on entry to the operation), `a[3]` or an address. */
  | { kind: 'stack' | 'memory'; address: number; name: string };

export type MeaningKind =
  /** a₃, or 16 bits of it. */
  | 'limb'
  /** 2·a₁, 19·b₃, a₀ + a₅, |a₀ − a₄|. */
  | 'combination'
  /** A half of one product, with nothing added. */
  | 'product'
  | 'partial'
  /** A high word or a flag on its way to `column`. */
  | 'carry'
  | 'result'
  /** All ones or all zeros. */
  | 'mask'
  | 'zero'
  | 'constant'
  | 'pointer'
  /** The caller's: a saved register or the return address. */
  | 'saved'
  /** Made for one column, but counted in others only. */
  | 'unplaced'
  | 'other';

export interface Meaning {
  kind: MeaningKind;
  hue: Hue;
  /** `carry into column 6`. */
  text: string;
  /** A few characters, for a lane or a chip: `a₃`, `Σ₅`, `c₆`, `out₄`, `&b`. */
  short: string;
  column?: number;
  /** For a sum of limbs whose name leaves out a carry or a sign: what it is in this run, in one word. */
  exact?: string;
}

/** What a word adds to the result, `counted` times `weight`, up to the step `until`, which reads it. */
export interface Share {
  until: number;
  /** Where it waits: its own column, or else the lowest in which it has yet to be added. */
  column: number;
  /** Mostly the column's power of two. Karatsuba adds a word in several, as in 2^32 − 2^160. */
  weight: bigint;
  /** The word, with its sign if it has one, or else the bits of it that have yet to be added. */
  counted: bigint;
}

/** One value's time in one place. It is there once step `from` has run, and until step `until` runs. */
export interface Stay {
  value: ValueId;
  place: WordLocation;
  /** The step that put it there, or the operation's first step less one. */
  from: number;
  /** The last step that reads it here: after that it is dead. `FieldOperation.end` for a result. */
  lastUse: number;
  /** The step that overwrites it, or `FieldOperation.end`. */
  until: number;
}

export interface TracedValue {
  word: number;
  /** A flag, not a word: its `word` is 0 or 1, and it has no stays. */
  isFlag: boolean;
  meaning: Meaning;
  /** The step that computed it. Absent if it was there on entry. */
  born?: number;
  /** What it was computed from, and what was computed from it. */
  sources: readonly ValueId[];
  feeds: readonly ValueId[];
  /** The steps that compute with it. */
  uses: readonly number[];
  /** Indices into `Facts.stays`, in order of time. */
  stays: readonly number[];
  /** In order of time. A word that is not added into the result has none. */
  shares: readonly Share[];
}

export interface LimbFacts {
  value: ValueId;
  /** `a₃`. */
  label: string;
  word: number;
  /** The word, read as signed where the limb is. */
  number: number;
  /** The limb weighs 2^shift, and the next one 2^(shift + width). */
  shift: number;
  width: number;
  /** Results only: the step that gives the limb its final value. */
  finalAt?: number;
}

export interface OperandFacts {
  name: string;
  hue: Hue;
  signed: boolean;
  limbs: readonly LimbFacts[];
  /** The column of its lowest limb: 0, unless the routine works out one column of a longer product. */
  firstColumn: number;
  value: bigint;
}

export type AddendRole = 'word' | 'high-word' | 'carry-flag' | 'constant';

export interface Addend {
  /** Absent for an immediate. */
  value?: ValueId;
  /** `high-word` weighs a word more: the upper half of `umlal`'s accumulator. */
  role: AddendRole;
  /** Where it was read: `r4`, `C`, `#38`. */
  from: string;
  /** As it enters the sum: shifted, signed or negated where the instruction does that. */
  number: bigint;
  /** For a multiplier's factor or accumulator that has several. `value` is then the lowest. */
  words?: number;
  text: string;
  hue: Hue;
}

/** A word of a sum's total. `to` names the register, or `C`. */
export interface SumWord {
  value: ValueId;
  to: string;
  column?: number;
}

/** An adding or multiplying instruction, as a sum written out by hand. */
export interface Sum {
  step: number;
  mnemonic: string;
  subtracts: boolean;
  /** Of the low word. A sum that prepares a factor has none, and nor has one that is unplaced. */
  column?: number;
  factors?: readonly [Addend, Addend];
  /** The factors multiplied. */
  product?: bigint;
  /** Index into `Products.list`, where the factors are limbs. Factors of several limbs make several products, and this is the first. */
  productIndex?: number;
  /** That product's label gives `product`. It does not if a doubled limb has taken a carry or lost its top bit. */
  isAsLabelled?: boolean;
  addends: readonly Addend[];
  total: bigint;
  /** There is none for a comparison. */
  low?: Omit<SumWord, 'column'>;
  /** The high word, or the carry flag. */
  high?: SumWord;
  /** The words above those two, which only a multiplier beside the core gives. */
  above: readonly SumWord[];
  /** For the gauge: the largest total that the instruction can make from any words, and that it can hold. */
  worstCase: bigint;
  capacity: bigint;
}

/** One limb product: a cell of the rhombus. */
export interface Product {
  /** From 1, as executed. */
  order: number;
  /** Index into `Products.blocks`. */
  block: number;
  /** aᵢ·bⱼ. In a square, i ≤ j unless the code computes both. In a block of sums, the lowest limb of each. */
  i: number;
  j: number;
  /** i + j, plus the block's `columnOffset`. */
  column: number;
  /** The multiplying instructions: one, or the 16-bit partial products that make it up. */
  steps: readonly number[];
  /** `umull`, `umaal`, `smlal`, `muls`... */
  mnemonic: string;
  /** It adds to what a column holds (`umaal`, `umlal`), rather than starting afresh (`umull`). */
  accumulates: boolean;
  /** One of its addends is a zeroed register: the papers' star. */
  addsZero: boolean;
  /** `2·a₁·a₃`, `(a₀ + a₅)·(b₁ + b₆)`. */
  label: string;
  /** The constant in its factors: 1, 2, 19, 38. */
  factor: number;
  /** It counts twice, because a factor was doubled before or its sum is doubled after. */
  doubled?: 'before' | 'after';
  /** The `order` of an earlier product of the same factors. */
  repeats?: number;
}

/** The plain products, or those of one of Karatsuba's sums or differences. */
export interface ProductBlock {
  kind: 'plain' | 'sum' | 'difference';
  /** `a·b`, `(aᵢ + aᵢ₊₅)·(bⱼ + bⱼ₊₅)`. */
  label: string;
  /** The values of i and of j that occur, ascending, with their factors' names. */
  rows: readonly { index: number; label: string }[];
  diagonals: readonly { index: number; label: string }[];
  columnOffset: number;
}

export interface Products {
  shape: 'rhombus' | 'triangle';
  /** The operands that i and j count through. */
  a: { name: string; limbs: number };
  b: { name: string; limbs: number };
  /** The plain block is first, and is there even if it is empty. */
  blocks: readonly ProductBlock[];
  list: readonly Product[];
  /** Cells that no product covers, alone or within a sum. */
  missing: readonly { i: number; j: number }[];
  /** Cells with no product of their own, because a block of sums covers them. */
  replaced: readonly { i: number; j: number }[];
}

export type TransferKind =
  /** An input limb's first load, and any later one. */
  | 'load'
  | 'reload'
  /** A working value set aside, and brought back. */
  | 'spill'
  | 'restore'
  /** A result limb stored. */
  | 'store'
  /** The caller's registers, pushed or popped, and constants from memory. */
  | 'overhead';

/** One word moved between a core register and memory or the FPU, or an operand that stays in memory. */
export interface Transfer {
  step: number;
  kind: TransferKind;
  value: ValueId;
  register?: RegisterId;
  place: WordLocation;
  /** Set where the word is an input limb. */
  limb?: { operand: string; index: number };
  /** How many products come before it. */
  afterProducts: number;
}

export interface Carry {
  step: number;
  /** A flag, the high word of a multiplication, or the bits shifted out of a limb. */
  kind: 'carry' | 'borrow' | 'word' | 'shifted';
  /** It leaves column `from` for column `from + 1`. */
  from: number;
  value: ValueId;
  /** All of it, even where `value` is only its low word. */
  amount: number;
  fired: boolean;
  /** Where it is taken up. Absent if it fired or could have, and nothing reads it. */
  usedAt?: number;
  /** It fired, nothing takes it up, and the result is not what the spec asks for. */
  dropped: boolean;
  /** Carries that feed one another share a number, from 0 in order of time. */
  chain: number;
}

/** A word above the modulus, brought down. */
export interface Fold {
  step: number;
  value: ValueId;
  from: number;
  to: number;
  factor: number;
  /** Why it is allowed: `2²⁵⁶ ≡ 38`, `2⁴⁴⁸ ≡ 2²²⁴ + 1`. */
  identity: string;
  /** Where additions bring it down, `factor` may be reached in several steps. These are they, with the factor so far. */
  progress?: readonly { step: number; factor: number }[];
}

/** How full a reduced-radix limb or its 64-bit accumulator is, from `step` on. */
export interface Headroom {
  step: number;
  column: number;
  number: bigint;
  /** The bits that it needs beside its sign (31 for −2³¹), those that a carried limb has, and those that fit its word or pair. */
  bits: number;
  width: number;
  capacity: number;
}

export interface StepFacts {
  address: number;
  mnemonic: string;
  /** One sentence. */
  caption: string;
  /** Index into `Facts.sums`. */
  sum?: number;
  /** Index into `Products.list`. */
  product?: number;
  reads: readonly ValueId[];
  writes: readonly ValueId[];
}

export interface FieldOperation {
  /** The function's label, or the macro's name, or `inline code in LABEL`. */
  name: string;
  kind: 'multiplication' | 'squaring' | 'linear' | 'other';
  /** The contract's `computes`. */
  spec?: string;
  /** No contract placed the operands: they are what the code was seen to read and write. */
  inferred: boolean;
  /** It is a stretch of a function, and no whole call. */
  isInline: boolean;
  /** Steps `first` to `end - 1`. */
  first: number;
  end: number;
  modulus?: bigint;
  reducedRadix: boolean;
}

export interface Facts {
  operation: FieldOperation;
  /** The size of the core's words. */
  wordBits: number;
  /** Why there are no `products`, and what to try. */
  note?: string;
  /** Why no numbers were looked for, so that an empty picture says nothing about the code. */
  declined?: string;
  inputs: readonly OperandFacts[];
  results: readonly OperandFacts[];
  /** One more than the highest column in use. */
  columns: number;
  /** Column k weighs 2^columnShifts[k]. */
  columnShifts: readonly number[];
  /** Says how many words are unplaced, if any are. */
  caution?: string;
  /**
   * Steps from here on only prepare the next operation. Code between calls may have no work of its own, and then
   * the steps before it store the last one's result.
   */
  workEnd: number;
  /** `steps[0]` is step `operation.first`. */
  steps: readonly StepFacts[];
  values: readonly TracedValue[];
  stays: readonly Stay[];
  /** The working registers, then any of the FPU or a multiplier that are in use: indices into `stays`, in order of time. */
  lanes: readonly { register: RegisterId; name: string; stays: readonly number[] }[];
  /** How many registers the core can compute in: 14 on Arm. */
  workingLanes: number;
  /** After each step, how many of those hold a live value. */
  pressure: readonly number[];
  products?: Products;
  sums: readonly Sum[];
  transfers: readonly Transfer[];
  transferCounts: Readonly<Record<TransferKind, number>>;
  carries: readonly Carry[];
  folds: readonly Fold[];
  headroom: readonly Headroom[];
}

/** What a place holds at one moment. A dead word keeps its meaning, so that it can be drawn faded. */
export interface Holding {
  place: WordLocation;
  value: ValueId;
  dead: boolean;
}

/** A word or a carry flag that has yet to be added in. */
export interface Waiting {
  place: WordLocation | { kind: 'flag'; name: string };
  value: ValueId;
  /** Absent if no more of it is added into the result. */
  share?: Share;
}

/** The state of an operation once some of its steps have run. */
export interface Moment {
  /** In the order of `Facts.lanes`. A register that the operation never touches is left out. */
  registers: readonly Holding[];
  /** By address. */
  memory: readonly Holding[];
  /** For each column, the words that wait to be added in, and the result limb once it is final. */
  columns: readonly { waiting: readonly Waiting[]; result?: ValueId }[];
  /** How many of `Products.list` are complete. */
  productsDone: number;
  /** The latest for each column, in a reduced radix. */
  headroom: readonly Headroom[];
}
