import { useSyncExternalStore } from 'react';
import { momentAt, servedStep } from '../../../emulator/analysis/facts/moment.ts';
import type { Facts, Moment, StepFacts } from '../../../emulator/analysis/facts/types.ts';
import { useTroubleReport } from '../../session/attempts.ts';
import { useSession, useSessionState } from '../../session/context.ts';
import type { Session, SessionRun } from '../../session/session.ts';
import { errorMessage } from '../../ui/format.ts';

/** One moment of one operation: all that a picture draws. */
export interface Scene {
  run: SessionRun;
  facts: Facts;
  /** The instruction that ran last, as the facts count: the session's step less one. */
  now: number;
  /** Its facts. Absent before the run's first instruction. */
  current?: StepFacts;
  /** The state after it. */
  moment: Moment;
}

/** What decides which values a picture shows. */
export type Instant = Pick<Scene, 'facts' | 'now' | 'moment'>;

interface SceneState {
  scene?: Scene;
  /** The facts of the operation that the scene's step serves, if they are at hand. */
  served?: Facts;
  /** The facts of the operations visited last, and of their neighbours. */
  known?: readonly Facts[];
  error?: string;
}

const KEPT_OPERATIONS = 16;
/** Operations fetched ahead in each direction, so that stepping over a boundary need not wait. */
const NEIGHBOURS = 2;
/** While paused, only those within about a second of a held key are fetched: any other might hold up a jump. */
const STEPS_AHEAD = 32;
/** After a jump, looking ahead waits for the step to rest, since it would hold up the answers to a scrub. */
const REST_MS = 60;

export function factsHolding(known: readonly Facts[], instruction: number): Facts | undefined {
  return known.find(({ operation }) => operation.first <= instruction && instruction < operation.end);
}

/** Follows a session's step. Facts cover a whole operation, so most steps need no word with the worker. */
class SceneFeed {
  readonly #session: Session;
  readonly #listeners = new Set<() => void>();
  #showing: SceneState = {};
  #run?: SessionRun;
  #known: Facts[] = [];
  #asking = false;
  #restTimer?: ReturnType<typeof setTimeout>;
  #unsubscribe?: () => void;

  constructor(session: Session) {
    this.#session = session;
  }

  readonly snapshot = (): SceneState => this.#showing;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    this.#unsubscribe ??= this.#session.store.subscribe(() => this.#follow());
    this.#follow();
    return () => {
      this.#listeners.delete(listener);
      if (this.#listeners.size > 0) return;
      this.#unsubscribe?.();
      this.#unsubscribe = undefined;
      clearTimeout(this.#restTimer);
    };
  };

  #publish(showing: SceneState): void {
    this.#showing = showing;
    for (const listener of this.#listeners) listener();
  }

  #find(index: number): Facts | undefined {
    return factsHolding(this.#known, index);
  }

  #show(run: SessionRun, facts: Facts, now: number): void {
    const { scene } = this.#showing;
    if (scene?.facts === facts && scene.now === now) return;
    const current = facts.steps[now - facts.operation.first];
    const served = servedStep(facts, now);
    this.#publish({
      scene: { run, facts, now, current, moment: momentAt(facts, now + 1) },
      served: served === undefined ? undefined : this.#find(served),
      known: this.#known,
    });
  }

  #follow(): void {
    const { run, step, playing } = this.#session.state;
    if (run !== this.#run) [this.#run, this.#known] = [run, []];
    if (!run || run.instructions === 0) {
      if (this.#showing.scene) this.#publish({});
      return;
    }
    if (!playing) clearTimeout(this.#restTimer);
    const facts = this.#find(Math.max(0, step - 1));
    if (!facts) return void this.#fetch(run, step - 1, true);
    const stride = Math.abs(step - 1 - (this.#showing.scene?.now ?? Infinity));
    this.#show(run, facts, step - 1);
    const reach = playing ? Infinity : STEPS_AHEAD;
    const lookAround = () => this.#lookAround(run, facts, step - reach, step + reach);
    if (playing || stride === 1) lookAround();
    else this.#restTimer = setTimeout(lookAround, REST_MS);
  }

  #lookAround(run: SessionRun, facts: Facts, from: number, to: number): void {
    let { first, end } = facts.operation;
    for (let turn = 0; turn < NEIGHBOURS; turn++) {
      const [next, previous] = [this.#find(end), this.#find(first - 1)];
      if (!next && end < Math.min(to, run.instructions)) return void this.#fetch(run, end, false);
      if (!previous && first > Math.max(from, 0)) return void this.#fetch(run, first - 1, false);
      [first, end] = [previous?.operation.first ?? first, next?.operation.end ?? end];
    }
  }

  /** One question at a time. An answer that the step has outrun is still shown, so that a scrub keeps moving. */
  async #fetch(run: SessionRun, index: number, isWanted: boolean): Promise<void> {
    if (this.#asking) return;
    this.#asking = true;
    // The quick questions about this step go first, so that the page draws their answers during the analysis.
    await Promise.resolve();
    try {
      const facts = await run.remote.ask('facts', 'around', [index]);
      if (run === this.#run) {
        this.#known = [facts, ...this.#known].slice(0, KEPT_OPERATIONS);
        if (isWanted && !this.#find(this.#session.state.step - 1)) this.#show(run, facts, index);
        if (!this.#find(Math.max(0, index))) throw new Error('No operation holds this step.');
      }
    } catch (error) {
      if (run === this.#run) {
        if (isWanted) this.#publish({ error: errorMessage(error) });
        return;
      }
    } finally {
      this.#asking = false;
    }
    if (this.#listeners.size > 0) this.#follow();
  }
}

const feeds = new WeakMap<Session, SceneFeed>();

/** The scene at the session's step. The last one stays while the next is awaited, so nothing flickers. */
export function useScene(): SceneState {
  const session = useSession();
  const feed = feeds.get(session) ?? new SceneFeed(session);
  feeds.set(session, feed);
  const state = useSyncExternalStore(feed.subscribe, feed.snapshot);
  const hasSteps = useSessionState(({ run }) => Boolean(run?.instructions));
  useTroubleReport(hasSteps && !state.scene && !state.error, state.error !== undefined);
  return state;
}
