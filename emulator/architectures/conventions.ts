// How C calls a function on each family of cores. A contract is read before any core is downloaded, so this is apart.
import {
  ARGUMENT_REGISTERS,
  CALLER_SAVED,
  CORE_REGISTERS,
  DATA_REGISTERS,
  FIRST_AVR_REGISTER,
  FIRST_MSP_REGISTER,
  FPU_REGISTERS,
  GENERAL_REGISTERS,
  isFpuRegister,
  LR,
  PC,
  REGISTER_ALIASES,
  type RegisterId,
  registerName,
  registerRange,
  SP,
} from '../arm/registers.ts';
import { type Core, type Family, familyOf } from '../cores.ts';

export interface Convention {
  /** Of a general register. It is what a contract means by a word. */
  wordBytes: 1 | 2 | 4;
  /** A pointer that is wider than a word takes the next register too, and goes by the lower one's name. */
  pointerBytes: 2 | 4;
  /** All that a contract can name. */
  registers: readonly RegisterId[];
  aliases: ReadonlyMap<string, RegisterId>;
  /** Those in which a caller can leave data. */
  general: readonly RegisterId[];
  /** Those that can hold the address of an operand. */
  pointers: readonly RegisterId[];
  /** Where the first arguments arrive, if none is wider than a pointer. The first also takes the result. */
  argumentRegisters: readonly RegisterId[];
  /** What a function may change. */
  callerSaved: readonly RegisterId[];
  /** It holds 0 at every call and return. */
  zeroRegister?: RegisterId;
  /** What a call pushes, at the least. */
  returnBytes: number;
  /** From sp to the last byte that was pushed. */
  stackBias: 0 | 1;
  /** How RAM is shared out: above the call, between two buffers, and to the stack at the least. */
  room: { callerStack: number; spacing: number; leastStack: number };
}

/** The procedure call standard, AAPCS. */
export const ARM_CONVENTION: Convention = {
  wordBytes: 4,
  pointerBytes: 4,
  registers: [...CORE_REGISTERS, ...FPU_REGISTERS],
  aliases: new Map([...REGISTER_ALIASES, ['r13', SP], ['r14', LR], ['r15', PC]]),
  general: DATA_REGISTERS,
  pointers: GENERAL_REGISTERS,
  argumentRegisters: ARGUMENT_REGISTERS,
  callerSaved: CALLER_SAVED,
  returnBytes: 0,
  stackBias: 0,
  room: { callerStack: 4096, spacing: 256, leastStack: 1024 },
};

const avr = (number: number): RegisterId => FIRST_AVR_REGISTER + number;
const avrRange = (first: number, last: number): RegisterId[] => registerRange(avr(first), avr(last));
const avrPairsFrom = (top: number, count: number): RegisterId[] =>
  Array.from({ length: count }, (_, index) => avr(top - 2 * index));

/** avr-gcc's, on a chip with three bytes in its pc. */
const AVR_CONVENTION: Convention = {
  wordBytes: 1,
  pointerBytes: 2,
  registers: [...avrRange(0, 31), SP, PC],
  aliases: new Map(Object.entries({ x: avr(26), y: avr(28), z: avr(30) })),
  general: avrRange(0, 31),
  pointers: avrPairsFrom(30, 15),
  argumentRegisters: avrPairsFrom(24, 9),
  callerSaved: [avr(0), ...avrRange(18, 27), avr(30), avr(31)],
  zeroRegister: avr(1),
  returnBytes: 3,
  stackBias: 1,
  room: { callerStack: 256, spacing: 64, leastStack: 256 },
};

const mspRange = (first: number, last: number): RegisterId[] =>
  registerRange(FIRST_MSP_REGISTER + first, FIRST_MSP_REGISTER + last);

/** The MSP430 EABI, with data in the first 64 KB. */
const MSP_CONVENTION: Convention = {
  wordBytes: 2,
  pointerBytes: 2,
  registers: [...mspRange(4, 15), SP, PC],
  aliases: new Map(),
  general: mspRange(4, 15),
  pointers: mspRange(4, 15),
  argumentRegisters: mspRange(12, 15),
  callerSaved: mspRange(11, 15),
  returnBytes: 2,
  stackBias: 0,
  room: { callerStack: 192, spacing: 16, leastStack: 128 },
};

const BY_FAMILY: Record<Family, Convention> = {
  arm: ARM_CONVENTION,
  avr: AVR_CONVENTION,
  msp430x: MSP_CONVENTION,
};

export const CONVENTIONS: readonly Convention[] = Object.values(BY_FAMILY);

export const conventionOf = (core: Core = 'm4'): Convention => BY_FAMILY[familyOf(core)];

/** Those that a routine can compute in, once it has saved what they hold. The FPU's only store its words. */
export const workingRegisters = ({ registers, general, zeroRegister }: Convention): RegisterId[] =>
  registers.filter(
    (register) =>
      (general.includes(register) && !isFpuRegister(register)) ||
      register === zeroRegister ||
      register === LR,
  );

/** The size of any register but sp and pc. Its id tells its family. */
export const registerBytes = (register: RegisterId): 1 | 2 | 4 =>
  register < FIRST_AVR_REGISTER ? 4 : register < FIRST_MSP_REGISTER ? 1 : 2;

/** The registers that a value of this size takes, from its least significant. */
export const registersFrom = (first: RegisterId, bytes: number): RegisterId[] =>
  registerRange(first, first + Math.ceil(bytes / registerBytes(first)) - 1);

export function registerNamed(name: string, { aliases, registers }: Convention): RegisterId | undefined {
  const plain = name.toLowerCase().replace(/^([rs])0(\d)$/, '$1$2');
  return aliases.get(plain) ?? registers.find((register) => registerName(register) === plain);
}

/** From sp on entry to the caller's own stack, where any further arguments are. */
export const firstStackArgument = ({ returnBytes, stackBias }: Convention): number => returnBytes + stackBias;

/** Where a function finds an argument, counted from 0, as a contract writes it: `r2` or `[sp+4]`. */
export function argumentName(index: number, convention: Convention): string {
  const { argumentRegisters, pointerBytes } = convention;
  const onStack = index - argumentRegisters.length;
  return onStack < 0
    ? registerName(argumentRegisters[index])
    : `[sp+${firstStackArgument(convention) + pointerBytes * onStack}]`;
}
