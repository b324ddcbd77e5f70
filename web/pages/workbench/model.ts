import { createContext, use } from 'react';
import { createStore, type StoreApi, useStore } from 'zustand';
import type { SourceFile } from '../../../emulator/assembler/types.ts';
import { Session, type SessionState } from '../../session/session.ts';
import type { Tone } from '../../ui/Notice.tsx';
import { otherProgramOf } from '../../views/checks/otherProgram.ts';
import { tuningOf } from '../../views/tuning/store.ts';
import type { Job } from '../../worker/job.ts';
import { Autosave, type SaveOutcome } from '../../workspace/autosave.ts';
import type { Workspace } from '../../workspace/format.ts';
import { storageWorks } from '../../workspace/storage.ts';
import type { OpenedWorkspace } from './opening.ts';

export interface WorkbenchState {
  name: string;
  /** Set once it is in storage. */
  id?: string;
  /** Unset for the first view and the first file. */
  view?: string;
  activeFile?: string;
  /** Which pane a phone shows. */
  pane: 'source' | 'views' | 'state';
  storage?: 'full' | 'unavailable';
  /** It has gone from storage while open here. */
  deleted?: boolean;
  notice?: { tone: Tone; text: string };
  /** Files that wait to be told whether they replace open ones of the same name in another folder, or the open code. */
  arriving?: readonly SourceFile[];
}

const COPIED = {
  changed: 'Another tab changed this workspace too. Both versions are kept: this one is now',
  deleted: 'This workspace had been deleted. What this tab holds is now saved as',
};

/** Trying an example on other inputs or another core leaves nothing to keep. Typing does. */
function isTyped(job: Job, before: Job): boolean {
  return (
    job.files !== before.files ||
    job.options.defines !== before.options.defines ||
    (job.inputs.typed !== before.inputs.typed && Object.keys(job.inputs.typed).length > 0)
  );
}

/** What the workbench has open: a session, what is in sight of it, and its saving. */
export class WorkbenchModel {
  readonly session: Session;
  readonly store: StoreApi<WorkbenchState>;
  readonly #autosave: Autosave;
  /** A library routine that has not been edited. */
  isExample: boolean;
  #kept: boolean;

  constructor({
    workspace: { name, job, step, view, activeFile, breakpoints, baseline, against, pinnedCopy },
    lineage,
    note,
    isExample = false,
  }: OpenedWorkspace) {
    this.session = new Session({ ...job, step, breakpoints });
    this.store = createStore<WorkbenchState>(() => ({
      name,
      id: lineage?.id,
      view,
      activeFile,
      // An address that names a view is about that view.
      pane: view !== undefined && !lineage ? 'views' : 'source',
      notice: note === undefined ? undefined : { tone: 'note', text: note },
    }));
    tuningOf(this.session).setState({ baseline });
    otherProgramOf(this.session).setState({ against, pinnedCopy });
    this.#autosave = new Autosave(
      lineage,
      () => this.workspace,
      (outcome) => this.#onSave(outcome),
    );
    this.isExample = isExample;
    this.#kept = lineage !== undefined;
  }

  get workspace(): Workspace {
    const { job, step, breakpoints } = this.session.state;
    const { name, view, activeFile } = this.store.getState();
    const { baseline } = tuningOf(this.session).getState();
    const { against, pinnedCopy } = otherProgramOf(this.session).getState();
    return { name, job, step, view, activeFile, breakpoints, baseline, against, pinnedCopy };
  }

  start(): () => void {
    storageWorks().then((works) => works || this.store.setState({ storage: 'unavailable' }));
    const stops = [
      this.session.store.subscribe((state, before) => this.#onSession(state, before)),
      tuningOf(this.session).subscribe((state, before) => state.baseline !== before.baseline && this.keep()),
      otherProgramOf(this.session).subscribe(() => this.keep()),
      this.session.start(),
      this.#autosave.start(),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }

  #onSession(state: SessionState, before: SessionState): void {
    if (state.job !== before.job && (this.#kept || isTyped(state.job, before.job))) this.#edited();
    const moved = state.step !== before.step || state.playing !== before.playing;
    if ((moved && !state.playing) || state.breakpoints !== before.breakpoints) this.#autosave.moved();
    if (state.revealed && state.revealed !== before.revealed) {
      this.showFile(state.revealed.file);
      this.store.setState({ pane: 'source' });
    }
  }

  #edited(): void {
    if (this.isExample) this.store.setState(({ name }) => ({ name: `${name}, edited` }));
    this.isExample = false;
    this.keep();
  }

  /** Saves it as it stands, and each change from now on. */
  keep(): void {
    this.#kept = true;
    this.#autosave.edited();
  }

  #onSave(outcome: SaveOutcome): void {
    const storage = outcome.kind !== 'failed' ? undefined : outcome.full ? 'full' : 'unavailable';
    this.store.setState({ id: outcome.id, storage, deleted: outcome.kind === 'deleted' });
    if (outcome.kind !== 'copied') return;
    this.store.setState({ name: outcome.name });
    this.notify('note', `${COPIED[outcome.conflict]} “${outcome.name}”.`);
  }

  /** Resolves once all changes so far are in storage. */
  saved(): Promise<void> {
    return this.#autosave.flush();
  }

  rename(name: string): void {
    this.isExample = false;
    this.store.setState({ name });
    this.#edited();
  }

  showView(view: string): void {
    this.store.setState({ view, pane: 'views' });
    this.#autosave.moved();
  }

  showFile(activeFile: string): void {
    if (this.session.state.job.files.some(({ name }) => name === activeFile))
      this.store.setState({ activeFile });
  }

  notify(tone: Tone, text: string): void {
    this.store.setState({ notice: { tone, text } });
  }
}

export const WorkbenchContext = createContext<WorkbenchModel | undefined>(undefined);

export function useWorkbench(): WorkbenchModel {
  const workbench = use(WorkbenchContext);
  if (!workbench) throw new Error('This component belongs in the workbench.');
  return workbench;
}

export function useWorkbenchState<Selected>(select: (state: WorkbenchState) => Selected): Selected {
  return useStore(useWorkbench().store, select);
}
