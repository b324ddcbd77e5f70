import { decodeWorkspace, encodeWorkspace, type Workspace } from './format.ts';
import { packFragment, unpackFragment } from './fragment.ts';

/** The route that opens a copy of this workspace. It lives in the URL's fragment, which reaches no server. */
export async function linkPath(workspace: Workspace): Promise<string> {
  // These quote code which the sender may not mean to pass on.
  const { baseline, against, pinnedCopy, ...shared } = workspace;
  return `/workbench/link/${await packFragment(encodeWorkspace(shared))}`;
}

export async function readLink(fragment: string): Promise<Workspace> {
  return decodeWorkspace(await unpackFragment(fragment));
}

export function absoluteUrl(path: string): string {
  return new URL(`#${path}`, location.href).href;
}
