import { createStore, type StoreApi } from 'zustand';
import type { Session } from '../../session/session.ts';
import type { Workspace } from '../../workspace/format.ts';

type OtherPrograms = Pick<Workspace, 'against' | 'pinnedCopy'>;
type OtherProgramStore = StoreApi<OtherPrograms>;

/** What Checks and Compare hold the code against. It outlasts the views, and is saved with its session's workspace. */
const stores = new WeakMap<Session, OtherProgramStore>();

export function otherProgramOf(session: Session): OtherProgramStore {
  const store = stores.get(session) ?? createStore<OtherPrograms>(() => ({}));
  stores.set(session, store);
  return store;
}
