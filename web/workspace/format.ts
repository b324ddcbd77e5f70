import * as v from 'valibot';
import type { Measurement } from '../../emulator/analysis/cycles/measurement.ts';
import type { SourceFile } from '../../emulator/assembler/types.ts';
import { CORES, type Core } from '../../emulator/cores.ts';
import {
  CHIP_OPTION_TYPES,
  type ChipOptions,
  MODEL_OPTION_LIST,
  type ModelOptions,
} from '../../emulator/machine/options.ts';
import { type Job, type LineRef, sameFile } from '../worker/job.ts';
import { fromBase64, toBase64 } from './base64.ts';

/** A run that later ones are compared with: what it cost, and all that it was run with. */
export interface Baseline extends Pick<Job, 'options' | 'inputs'> {
  core: Core;
  entry: string;
  measurement: Measurement;
  /** Absent from a baseline that an earlier release pinned. */
  files?: Job['files'];
}

/** What the Checks tab compares the code with. An empty `entry` leaves the label to be found. */
export interface OtherProgram {
  files: Job['files'];
  entry: string;
}

/** A job, with where its user stands in it. */
export interface Workspace {
  name: string;
  job: Job;
  step: number;
  view?: string;
  activeFile?: string;
  breakpoints: readonly LineRef[];
  baseline?: Baseline;
  against?: OtherProgram;
  /** The copy that the Compare tab races the code against. */
  pinnedCopy?: Job;
}

const VERSION = 1;
const BASELINE_VERSION = 1;
const PINNED_COPY_VERSION = 1;

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const fileName = v.pipe(v.string(), v.nonEmpty());
const strings = v.record(v.string(), v.string());

const Envelope = v.object({ format: v.literal('limbscope-workspace'), version: v.number() });

const modelOptions = MODEL_OPTION_LIST.map(([name, { choices }]) => [
  name,
  v.optional(choices ? v.picklist(Object.keys(choices)) : v.boolean()),
]);

// Whether they suit each other is told by the run, so that no workspace is lost over them.
const chipOptions = Object.entries(CHIP_OPTION_TYPES).map(([name, type]) => [
  name,
  v.optional({ string: v.string(), number: v.number(), boolean: v.boolean() }[type]),
]);

type StoredOptions = ModelOptions & ChipOptions;

const Options = v.object({
  core: v.optional(v.picklist(CORES)),
  defines: v.optional(strings, {}),
  implicitIt: v.optional(v.boolean(), false),
  maxInstructions: v.optional(v.pipe(count, v.minValue(1))),
  ...(Object.fromEntries([...modelOptions, ...chipOptions]) as {
    [Name in keyof Required<StoredOptions>]: v.OptionalSchema<
      v.GenericSchema<StoredOptions[Name]>,
      undefined
    >;
  }),
});

const Inputs = v.object({ kind: v.picklist(['random', 'edge']), seed: count, typed: strings });

const figures = { cycles: v.number(), codeBytes: count, stackBytes: count };

const StoredFile = v.union([
  v.object({ name: fileName, text: v.string() }),
  v.object({
    name: fileName,
    base64: v.pipe(
      v.string(),
      v.regex(/^[\w-]*$/),
      v.check((text) => text.length % 4 !== 1),
    ),
  }),
]);

/** An earlier version's files. A name alone stands for the workspace's own file, which has not changed since. */
const EarlierFiles = v.array(v.union([StoredFile, fileName]));

const StoredPinnedCopy = v.object({
  version: v.literal(PINNED_COPY_VERSION),
  files: EarlierFiles,
  options: Options,
  entry: v.optional(v.string()),
  inputs: Inputs,
});

const StoredBaseline = v.object({
  version: v.literal(BASELINE_VERSION),
  core: v.picklist(CORES),
  entry: v.string(),
  options: Options,
  inputs: Inputs,
  files: v.optional(EarlierFiles),
  measurement: v.object({
    ...figures,
    lines: v.array(v.object({ ...figures, file: v.string(), line: count, text: v.string() })),
  }),
});

/** One format serves storage, exported files and links. Its fields can gain company, but never change. */
const Stored = v.object({
  ...Envelope.entries,
  name: v.string(),
  files: v.pipe(
    v.array(StoredFile),
    v.nonEmpty(),
    v.check((files) => new Set(files.map(({ name }) => name)).size === files.length),
  ),
  ...Options.entries,
  entry: v.optional(v.string()),
  inputs: Inputs,
  step: v.optional(count, 0),
  view: v.optional(v.string()),
  activeFile: v.optional(v.string()),
  breakpoints: v.optional(v.array(v.object({ file: fileName, line: v.pipe(count, v.minValue(1)) })), []),
  // A baseline that cannot be read must not keep anyone from their code.
  baseline: v.fallback(v.optional(StoredBaseline), undefined),
  against: v.fallback(
    v.optional(v.object({ files: v.pipe(v.array(StoredFile), v.nonEmpty()), entry: v.string() })),
    undefined,
  ),
  pinnedCopy: v.fallback(v.optional(StoredPinnedCopy), undefined),
});

export type StoredWorkspace = v.InferOutput<typeof Stored>;

/** A binary is never edited, and is saved again with every edit and step. */
const encodings = new WeakMap<Uint8Array, string>();

function encodeFile({ name, content }: SourceFile): v.InferOutput<typeof StoredFile> {
  if (typeof content === 'string') return { name, text: content };
  const base64 = encodings.get(content) ?? toBase64(content);
  encodings.set(content, base64);
  return { name, base64 };
}

function decodeFile(file: v.InferOutput<typeof StoredFile>): SourceFile {
  if ('text' in file) return { name: file.name, content: file.text };
  const content = fromBase64(file.base64);
  encodings.set(content, file.base64);
  return { name: file.name, content };
}

function encodeEarlier(files: Job['files'], own: Job['files']): v.InferOutput<typeof EarlierFiles> {
  return files.map((file) => (own.some((each) => sameFile(each, file)) ? file.name : encodeFile(file)));
}

/** All of them, or none if one names a file that the workspace lacks. */
function decodeEarlier(
  files: v.InferOutput<typeof EarlierFiles>,
  own: Job['files'],
): Job['files'] | undefined {
  const decoded = files.map((file) =>
    typeof file === 'string' ? own.find(({ name }) => name === file) : decodeFile(file),
  );
  return decoded.length > 0 && decoded.every((file) => file !== undefined) ? decoded : undefined;
}

function encodeBaseline({ files, ...rest }: Baseline, own: Job['files']): StoredWorkspace['baseline'] {
  return { ...rest, version: BASELINE_VERSION, ...(files && { files: encodeEarlier(files, own) }) };
}

function decodeBaseline(
  { files, ...rest }: v.InferOutput<typeof StoredBaseline>,
  own: Job['files'],
): Baseline {
  const decoded = files && decodeEarlier(files, own);
  return decoded ? { ...rest, files: decoded } : rest;
}

function encodePinnedCopy(
  { files, options, entry, inputs }: Job,
  own: Job['files'],
): StoredWorkspace['pinnedCopy'] {
  return { version: PINNED_COPY_VERSION, files: encodeEarlier(files, own), options, entry, inputs };
}

function decodePinnedCopy(
  { files, options, entry, inputs }: v.InferOutput<typeof StoredPinnedCopy>,
  own: Job['files'],
): Job | undefined {
  const decoded = decodeEarlier(files, own);
  return decoded && { files: decoded, options, entry, inputs };
}

export function encodeWorkspace({
  name,
  job,
  step,
  view,
  activeFile,
  breakpoints,
  baseline,
  against,
  pinnedCopy,
}: Workspace): StoredWorkspace {
  return {
    format: 'limbscope-workspace',
    version: VERSION,
    name,
    files: job.files.map(encodeFile),
    ...job.options,
    entry: job.entry,
    inputs: job.inputs,
    step,
    view,
    activeFile,
    breakpoints: [...breakpoints],
    baseline: baseline && encodeBaseline(baseline, job.files),
    against: against && { ...against, files: against.files.map(encodeFile) },
    pinnedCopy: pinnedCopy && encodePinnedCopy(pinnedCopy, job.files),
  };
}

/** Throws an error whose message is fit to show. */
export function decodeWorkspace(data: unknown): Workspace {
  if (!v.is(Envelope, data)) throw new Error('This is not a Limbscope workspace.');
  if (data.version > VERSION) {
    throw new Error('This workspace was saved by a newer Limbscope. Reload the page to update.');
  }
  const { success, output, issues } = v.safeParse(Stored, data, { abortEarly: true });
  if (!success)
    throw new Error(`This workspace is damaged: its \`${v.getDotPath(issues[0])}\` cannot be read.`);
  const { name, entry, inputs, step, view, activeFile, breakpoints } = output;
  const files = output.files.map(decodeFile);
  const baseline = output.baseline && decodeBaseline(output.baseline, files);
  const against = output.against && { ...output.against, files: output.against.files.map(decodeFile) };
  const options = v.parse(Options, output);
  return {
    name,
    job: { files, options, entry, inputs },
    step,
    view,
    activeFile,
    breakpoints,
    baseline,
    against,
    pinnedCopy: output.pinnedCopy && decodePinnedCopy(output.pinnedCopy, files),
  };
}
