import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random } from '../../emulator/random.ts';
import { decodeWorkspace, encodeWorkspace } from './format.ts';
import { linkPath, readLink } from './link.ts';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8').trim();
const stored = JSON.parse(fixture('workspace-v1.json'));
const withFile = (content) => {
  const workspace = decodeWorkspace(stored);
  return { ...workspace, job: { ...workspace.job, files: [{ name: 'f', content }] } };
};

describe('a stored workspace', () => {
  it('is read in version 1', () => {
    expect(decodeWorkspace(stored)).toEqual({
      name: 'One limb',
      job: {
        files: [
          { name: 'mul.S', content: expect.stringContaining('a₀·b₀') },
          { name: 'table.bin', content: Uint8Array.of(0, 1, 0xfe, 0xff) },
        ],
        options: { core: 'm3', defines: { WIDE: '1' }, implicitIt: true, maxInstructions: 1_000_000 },
        entry: '',
        inputs: { kind: 'edge', seed: 7, typed: { a: '0xffffffff' } },
      },
      step: 2,
      view: 'result',
      activeFile: 'mul.S',
      breakpoints: [{ file: 'mul.S', line: 8 }],
    });
    expect(encodeWorkspace(decodeWorkspace(stored))).toEqual(stored);
  });

  it('keeps the options of the timing model', () => {
    const options = { model: 'table', storeLoadWait: false, smallMultiplier: true };
    const workspace = decodeWorkspace({ ...stored, ...options });
    expect(workspace.job.options).toMatchObject(options);
    expect(encodeWorkspace(workspace)).toEqual({ ...stored, ...options });
  });

  it.each([
    [null, 'not a Limbscope workspace'],
    [{ ...stored, version: 2 }, 'newer Limbscope'],
    [{ ...stored, files: [] }, '`files`'],
    [{ ...stored, files: [stored.files[0], stored.files[0]] }, '`files`'],
    [{ ...stored, files: [{ name: 'f', base64: '!' }] }, '`files.0'],
    [{ ...stored, core: 'z80' }, '`core`'],
    [{ ...stored, step: -1 }, '`step`'],
  ])('is refused when it is damaged (%#)', (data, message) => {
    expect(() => decodeWorkspace(data)).toThrow(message);
  });
});

describe('a link', () => {
  const link = fixture('link-v1.txt');

  it('is read in version 1', async () => {
    expect(await readLink(link)).toEqual(decodeWorkspace(stored));
  });

  it('carries any text or bytes', async () => {
    const contents = fc.oneof(fc.string({ unit: 'binary' }), fc.uint8Array());
    const roundTrip = fc.asyncProperty(contents, async (content) => {
      const [, fragment] = /^\/workbench\/link\/([\w.-]+)$/.exec(await linkPath(withFile(content)));
      expect(await readLink(fragment)).toEqual(withFile(content));
    });
    await fc.assert(roundTrip, { seed: 1, numRuns: 50 });
  });

  it('says so wherever it is cut', async () => {
    for (let length = 0; length < link.length; length++) {
      await expect(readLink(link.slice(0, length))).rejects.toThrow('cut off');
    }
  });

  it('is refused if it is newer, too long, or inflates past the limit on source', async () => {
    await expect(readLink(link.replace('v1', 'v2'))).rejects.toThrow('newer Limbscope');
    await expect(readLink(`v1.${'A'.repeat(1_000_000)}`)).rejects.toThrow('1,000,000 characters');
    await expect(readLink(`v1.${deflateSync(Buffer.alloc(40e6)).toString('base64url')}`)).rejects.toThrow(
      '16 MB',
    );
  });

  it('is not made if it could not be opened', async () => {
    const random = new Random(1);
    await expect(
      linkPath(withFile(Uint8Array.from({ length: 800_000 }, () => random.word()))),
    ).rejects.toThrow('too large');
    await expect(linkPath(withFile(' '.repeat(16_000_001)))).rejects.toThrow('too large');
  });
});

describe('a baseline', () => {
  const baseline = JSON.parse(fixture('baseline-v1.json'));
  const pinned = decodeWorkspace({ ...stored, baseline });

  it('is read in version 1, and written whole', () => {
    expect(encodeWorkspace(pinned).baseline).toEqual(baseline);
  });

  it('is left out if it is damaged or newer, and the workspace still opens', () => {
    for (const fault of [{ version: 2 }, { measurement: null }])
      expect(decodeWorkspace({ ...stored, baseline: { ...baseline, ...fault } })).toEqual(
        decodeWorkspace(stored),
      );
  });

  it('keeps its files, and names those that the workspace still has', () => {
    const [own] = pinned.job.files;
    const files = [own, { name: 'old.o', content: Uint8Array.of(1, 2, 3) }];
    const encoded = encodeWorkspace({ ...pinned, baseline: { ...pinned.baseline, files } });
    expect(encoded.baseline.files).toEqual([own.name, { name: 'old.o', base64: 'AQID' }]);
    expect(decodeWorkspace(encoded).baseline.files).toEqual(files);
  });

  it('stays out of a link', async () => {
    expect(await linkPath(pinned)).toBe(await linkPath(decodeWorkspace(stored)));
  });
});

describe('the copy that is pinned for a race', () => {
  const pinnedCopy = JSON.parse(fixture('pinned-copy-v1.json'));
  const plain = decodeWorkspace(stored);
  const pinned = decodeWorkspace({ ...stored, pinnedCopy });

  it('is read in version 1, and written whole', () => {
    expect(pinned.pinnedCopy.files).toEqual([{ name: 'old.S', content: pinnedCopy.files[0].text }]);
    expect(encodeWorkspace(pinned).pinnedCopy).toEqual(pinnedCopy);
  });

  it('names the files that have not changed since', () => {
    const encoded = encodeWorkspace({ ...plain, pinnedCopy: plain.job });
    expect(encoded.pinnedCopy.files).toEqual(plain.job.files.map(({ name }) => name));
    expect(decodeWorkspace(encoded).pinnedCopy).toEqual(plain.job);
  });

  it('is left out if it is damaged or newer, and the workspace still opens', () => {
    for (const fault of [{ version: 2 }, { files: [] }, { files: ['gone.S'] }])
      expect(decodeWorkspace({ ...stored, pinnedCopy: { ...pinnedCopy, ...fault } })).toEqual(plain);
  });

  it('stays out of a link', async () => {
    expect(await linkPath(pinned)).toBe(await linkPath(plain));
  });
});

describe('the program that the code is compared with', () => {
  const against = { files: [{ name: 'old.o', content: Uint8Array.of(1, 2, 3) }], entry: 'mix' };
  const workspace = { ...decodeWorkspace(stored), against };

  it('is stored, and left out of a link', async () => {
    expect(decodeWorkspace(JSON.parse(JSON.stringify(encodeWorkspace(workspace))))).toEqual(workspace);
    expect(await linkPath(workspace)).toBe(await linkPath(decodeWorkspace(stored)));
  });

  it('keeps no one from their code if it is damaged', () => {
    expect(decodeWorkspace({ ...stored, against: { files: 3 } })).toEqual(decodeWorkspace(stored));
  });
});
