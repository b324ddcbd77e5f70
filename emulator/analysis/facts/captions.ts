import type { Instruction } from '../../arm/instruction.ts';
import { isCall, isConditionalBranch, isPlainReturn, mnemonicOf } from '../../arm/operations.ts';
import { isFpuRegister, PC, registerName, SP } from '../../arm/registers.ts';
import type { FlowStep } from '../algebra/flow.ts';
import type { AnnotatedFlow } from './annotated-flow.ts';
import { floats } from './floats-loader.ts';
import { listText, withArticle } from './notation.ts';
import { isData } from './shapes.ts';
import type { Addend, Carry, Fold, Meaning, Product, Sum, Transfer, TransferKind } from './types.ts';

/** What the other facts say of one step. */
export interface StepEvents {
  sum?: Sum;
  fold?: Fold;
  carry?: Carry;
  transfers: readonly Transfer[];
}

const TRANSFER_VERBS: Record<TransferKind, string> = {
  load: 'Loads',
  reload: 'Reloads',
  spill: 'Spills',
  restore: 'Brings back',
  store: 'Stores',
  overhead: 'Loads',
};

/** One sentence on what a step does. */
export function captionOf(
  annotated: AnnotatedFlow,
  meanings: readonly Meaning[],
  record: FlowStep,
  events: StepEvents,
): string {
  if (record.skipped) return 'Does nothing, because its condition fails.';
  const float = floats?.floatCaption(annotated.flow, record);
  if (float) return float;
  if (events.sum) return sumCaption(annotated, meanings, events.sum, events);
  // On a core that computes in memory, the loads and stores are not all that a step does.
  const onlyMoves = record.instruction.class !== 'arithmetic' || !record.instruction.plain;
  if (events.transfers.length > 0 && onlyMoves) return transferCaption(meanings, record, events.transfers);
  const { operation, writes, writesFlags } = record.instruction;
  if (isCall(record.instruction)) return 'Calls a function.';
  if (isPlainReturn(record.instruction)) return 'Returns.';
  if (writes.includes(PC) || operation === 'b') {
    if (!isConditionalBranch(record.instruction)) return 'Branches.';
    return record.taken ? 'Takes the branch.' : 'Does not take the branch.';
  }
  if (operation === 'it') return 'Makes the next instructions conditional.';
  const stored = events.transfers.find((_, index) => record.moves[index].direction === 'out');
  if (stored) return `Leaves ${withArticle(meanings[stored.value])} in ${stored.place.name}.`;
  if (record.writes.length === 0) return writesFlags ? 'Sets the flags.' : 'Changes nothing.';
  // A pointer that steps on beside the work goes unmentioned.
  const work = record.writes.filter(({ node }) => meanings[node].kind !== 'pointer');
  const written = work.length > 0 ? work : record.writes;
  const [{ register, node }] = written;
  const names = listText(written.map((write) => registerName(write.register)));
  if (register === SP) {
    const growth = annotated.flow.nodes[record.reads[0] ?? node].word - annotated.flow.nodes[node].word;
    return `${growth < 0 ? 'Frees' : 'Reserves'} ${Math.abs(growth)} bytes of stack.`;
  }
  if (written.every((write) => meanings[write.node].kind === 'zero')) return `Sets ${names} to zero.`;
  const held = listText(written.map((write) => withArticle(meanings[write.node])));
  if (operation === 'sel') return `Selects ${held} into ${names}.`;
  if (record.reads.includes(node)) return `Copies ${held} to ${names}.`;
  const action = isData(annotated.shapes[node]) ? bitAction(record.instruction) : undefined;
  return action ? `${action}, leaving ${held} in ${names}.` : `Puts ${held} in ${names}.`;
}

function bitAction(instruction: Instruction): string | undefined {
  const { rn, rm, rd, shift, plain } = instruction;
  const operation = plain ? mnemonicOf(instruction) : instruction.operation;
  const [first, second] = [rn ?? rm ?? rd ?? 0, rm ?? rd ?? 0].map(registerName);
  if (operation === 'mov' && shift && shift.register === undefined && /^(lsl|lsr|asr)$/.test(shift.kind)) {
    return `Shifts ${second} ${shift.kind === 'lsl' ? 'left' : 'right'} by ${shift.amount}`;
  }
  if (/^(lsr|asr|ror|rr[acu])$/.test(operation)) return `Shifts ${first} right`;
  if (operation === 'com') return `Inverts ${first}`;
  if (/^(and|bic|bfc|[su]bfx|[su]xt[bh])$/.test(operation)) return `Masks ${first}`;
  if (/^(eor|xor)$/.test(operation) && rm !== undefined) return `XORs ${first} with ${second}`;
  if ((/^(orr?|bis)$/.test(operation) && rm !== undefined) || operation === 'bfi')
    return `Joins bits of ${first} and ${second}`;
  return undefined;
}

/** A sentence names its column once, so working words go by their registers. */
function brief(addend: Addend): string {
  const [, what] = /^(partial sum|carry|high word|low half|high half) /.exec(addend.text) ?? [];
  if (what === undefined)
    return addend.text.includes('-bit part') ? `the part in ${addend.from}` : withArticle(addend);
  const [source, shift] = addend.from.split(',');
  return `the ${what} ${shift ? 'from' : 'in'} ${source === 'mem' ? 'memory' : source}`;
}

/** Where the label's formula would not give the product, the registers that were multiplied come first. */
function productText({ factors, isAsLabelled }: Sum, { label }: Product): string {
  return isAsLabelled ? label : `${factors?.map(({ from }) => from).join(' × ')} for ${label}`;
}

function sumCaption(
  annotated: AnnotatedFlow,
  meanings: readonly Meaning[],
  sum: Sum,
  { fold, carry }: StepEvents,
): string {
  const { factors, low, high, column, productIndex } = sum;
  const addends = sum.addends.filter(
    ({ value, role, number }) =>
      role !== 'carry-flag' && (value === undefined ? number !== 0n : meanings[value].kind !== 'zero'),
  );
  const isPair =
    column !== undefined && annotated.radix.reduced && sum.addends.some(({ role }) => role === 'high-word');
  const others = isPair ? `column ${column}’s two-word sum` : listText(addends.map(brief));
  const outcome = low ? `, giving ${withArticle(meanings[low.value])}` : '';
  const product = productIndex === undefined ? undefined : annotated.products?.list[productIndex];
  const total = annotated.products?.list.length;
  if (product && factors && sum.above.length > 0) {
    const top = sum.above.at(-1)?.column;
    const limbs = (factors[0].words ?? 1) * (factors[1].words ?? 1);
    const named =
      limbs > 1
        ? `${factors.map(({ text }) => `(${text})`).join('·')} (products ${product.order} to ${product.order + limbs - 1} of ${total})`
        : `${productText(sum, product)} (product ${product.order} of ${total})`;
    const where = column === undefined || top === undefined ? '' : `, in columns ${column} to ${top}`;
    return addends.length > 0
      ? `Adds ${named} to the multiplier’s sum${where}.`
      : `Computes ${named}${where}.`;
  }
  if (product && factors) {
    const order = `(product ${product.order} of ${total})`;
    if (product.steps.length > 1)
      return `Multiplies ${factors.map(withArticle).join(' by ')}, a part of ${product.label} ${order}.`;
    const named = `${productText(sum, product)} ${order}`;
    const action = addends.length > 0 ? `Adds ${named} to ${others}` : `Computes ${named}`;
    if (column === undefined || (high && high.column === undefined)) return `${action}.`;
    if (!high || !low || high.column === column)
      return addends.length > 0 ? `${action}.` : `${action} in column ${column}.`;
    const stays =
      meanings[low.value].kind === 'result' ? `is ${meanings[low.value].text}` : `stays in column ${column}`;
    return `${action}: the low word ${stays}, and the high word moves to column ${high.column}.`;
  }
  if (fold) return `Folds column ${fold.from} down to column ${fold.to}, as ${fold.identity}${outcome}.`;
  if (factors) {
    const scaled = factors.filter(({ text }) => text !== 'the constant 1');
    if (scaled.length === 1) return `Adds ${brief(scaled[0])} to ${others || 'zero'}${outcome}.`;
    return `Multiplies ${factors.map(brief).join(' by ')}${others ? ` and adds ${others}` : ''}${outcome}.`;
  }
  if (low && meanings[low.value].kind === 'mask') return `Makes ${meanings[low.value].text} in ${low.to}.`;
  const [first, second, flag] = sum.addends;
  if (!low) return `Compares ${brief(first)} with ${brief(second)}.`;
  const { subtracts } = sum;
  const bit = subtracts ? 'borrow' : 'carry';
  const passed = [
    ...(flag ? [`${flag.number === 0n ? 'no' : 'a'} ${bit} came in`] : []),
    ...(carry?.kind === bit ? [`${carry.fired ? 'a' : 'no'} ${bit} goes out`] : []),
  ];
  const ending = `${outcome}${passed.length > 0 ? `: ${passed.join(', and ')}` : ''}.`;
  if (flag && !addends.includes(second)) return `Passes the ${bit} through ${brief(first)}${ending}`;
  if (subtracts) return `Subtracts ${brief(second)} from ${brief(first)}${ending}`;
  return first.from === second.from
    ? `Doubles ${brief(first)}${ending}`
    : `Adds ${brief(second)} to ${brief(first)}${ending}`;
}

/** `r4 to r11` for a long run of registers. */
function registerList(transfers: readonly Transfer[]): string {
  const registers = transfers.flatMap(({ register }) => register ?? []);
  const parts: string[] = [];
  for (let start = 0, end = 1; start < registers.length; start = end++) {
    while (registers[end] === registers[end - 1] + 1) end++;
    const names = registers.slice(start, end).map(registerName);
    parts.push(...(names.length > 2 ? [`${names[0]} to ${names.at(-1)}`] : names));
  }
  return listText(parts, 6);
}

function transferCaption(
  meanings: readonly Meaning[],
  record: FlowStep,
  transfers: readonly Transfer[],
): string {
  const [from, to] = transfers;
  if (to && from.register === undefined && to.register === undefined)
    return `Copies ${withArticle(meanings[from.value])} from ${from.place.name} to ${to.place.name}.`;
  const moved = transfers.filter(({ register }) => register !== PC);
  const saved = moved.filter(({ value }) => meanings[value].kind === 'saved');
  const others = moved.filter((each) => !saved.includes(each));
  const goesOut = record.moves[0].direction === 'out';
  const savedList = registerList(saved);
  const [first, ...rest] = [
    ...(saved.length > 0 ? [`${goesOut ? 'Saves' : 'Restores'} the caller’s ${savedList}`] : []),
    ...(others.length > 0 ? [movedClause(meanings, others, goesOut)] : []),
    ...(moved.length < transfers.length ? ['Returns'] : []),
  ];
  const later = rest.map((clause) => clause[0].toLowerCase() + clause.slice(1));
  return `${[first, ...later.slice(0, -1)].join(', ')}${later.length > 0 ? `, and ${later.at(-1)}` : ''}.`;
}

function movedClause(meanings: readonly Meaning[], moved: readonly Transfer[], goesOut: boolean): string {
  const kind = (moved.find((each) => each.kind !== 'overhead') ?? moved[0]).kind;
  const labels = moved.map(({ value }) => meanings[value]);
  const what = listText(
    labels.map((each) =>
      labels.length > 2 || (labels.length > 1 && each.text.length > 24) ? each.short : withArticle(each),
    ),
    10,
  );
  const registers = registerList(moved);
  const { place } = moved[0];
  const isFpu = place.kind === 'register' && isFpuRegister(place.register);
  const where = isFpu ? 'the FPU' : place.kind === 'stack' ? 'the stack' : 'memory';
  if (goesOut) return `${kind === 'overhead' ? 'Stores' : TRANSFER_VERBS[kind]} ${what} to ${where}`;
  return `${TRANSFER_VERBS[kind]} ${what}${kind === 'restore' ? ` from ${where}` : ''}${registers && ` into ${registers}`}`;
}
