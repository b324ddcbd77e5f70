import { type ReactElement, type ReactNode, type SyntheticEvent, useMemo, useState } from 'react';
import { shallow } from 'zustand/shallow';
import { momentAt } from '../../../emulator/analysis/facts/moment.ts';
import { provenanceOf } from '../../../emulator/analysis/facts/provenance.ts';
import type { Facts, Holding, Meaning, WordLocation } from '../../../emulator/analysis/facts/types.ts';
import type { RegisterId } from '../../../emulator/arm/registers.ts';
import { useSession } from '../../session/context.ts';
import type { StepAnswer } from '../../session/stepFeed.ts';
import { MathText } from '../../ui/MathText.tsx';
import type { MachineSnapshot } from '../../worker/features/state.ts';
import { factsHolding, useScene } from '../shared/scene.ts';
import { placeText } from '../shared/words.ts';
import styles from './Meanings.module.css';
import { wordingThatFits } from './wording.ts';

const CARD_WIDTH = 340;
/** At most, near enough. */
const CARD_HEIGHT = 200;

interface HoveredLabel {
  place: string;
  box: DOMRect;
  /** The top of the panel that the label is in. */
  panelTop: number;
}

function Card({
  facts,
  holding,
  pointed: { box, panelTop },
}: {
  facts: Facts;
  holding: Holding;
  pointed: HoveredLabel;
}) {
  const { origin, destiny } = provenanceOf(facts, holding.value);
  const left = Math.max(8, Math.min(box.left - 24, innerWidth - CARD_WIDTH - 8));
  // It keeps clear of the panel where it can, since the labels that it speaks of light up there.
  const above = [panelTop, box.top].find((top) => top > CARD_HEIGHT);
  const side = above ? { bottom: innerHeight - above + 4 } : { top: box.bottom + 4 };
  return (
    <div role="tooltip" id="provenance" className={styles.card} style={{ left, width: CARD_WIDTH, ...side }}>
      <b>
        <MathText>{`${placeText(holding.place)}: ${facts.values[holding.value].meaning.text}`}</MathText>
        {holding.dead && ', now dead here'}
      </b>
      <p data-relation="source">
        <MathText>{origin}</MathText>
      </p>
      <p data-relation="feed">
        <MathText>{destiny}</MathText>
      </p>
    </div>
  );
}

interface LabelProps {
  text: string;
  place: string;
  hue: string;
  /** The instruction that made or fetched the value. */
  origin: number;
  /** To the value that the card is about. */
  relation?: string;
  described: boolean;
  onPoint: (pointed?: HoveredLabel) => void;
}

function MeaningLabel({ text, place, hue, origin, relation, described, onPoint }: LabelProps) {
  const session = useSession();
  const point = ({ currentTarget }: SyntheticEvent) => {
    const box = currentTarget.getBoundingClientRect();
    onPoint({
      place,
      box,
      panelTop: currentTarget.closest('section')?.getBoundingClientRect().top ?? box.top,
    });
  };
  return (
    <button
      type="button"
      tabIndex={-1}
      className={styles.label}
      data-pick
      data-hue={hue}
      data-relation={relation}
      aria-describedby={described ? 'provenance' : undefined}
      onPointerEnter={point}
      onPointerLeave={() => onPoint()}
      onFocus={point}
      onBlur={() => onPoint()}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => session.seek(origin + 1)}
    >
      <MathText>{text}</MathText>
    </button>
  );
}

function wordIn({ banks, regions, wordBytes }: MachineSnapshot, place: WordLocation): number | undefined {
  if (place.kind === 'register')
    return banks.flatMap(({ registers }) => registers).find(({ register }) => register === place.register)
      ?.value;
  return regions.flatMap(({ address, words }) => words[(place.address - address) / wordBytes] ?? [])[0]
    ?.value;
}

export interface Meanings {
  ofRegister: (register: RegisterId, room: number) => ReactNode;
  ofAddress: (address: number) => ReactNode;
  /** Tells of the label under the pointer or in focus. */
  card: ReactNode;
}

/** Labels for the registers and memory as a snapshot has them. Choosing one goes to where its value was made. */
export function useMeanings({ data: snapshot, run, step }: StepAnswer<MachineSnapshot>): Meanings {
  const { scene, known = [] } = useScene();
  const [pointed, setPointed] = useState<HoveredLabel>();
  // By place. A label that is the same element as before lets its whole row be passed over.
  const [drawn] = useState(() => new Map<string, ReactElement>());
  // The words can be behind or ahead of the scene, and another operation's labels would misname them.
  const facts = scene && factsHolding([scene.facts, ...known], Math.max(0, step - 1));
  const moment = useMemo(
    () => (scene && step === scene.now + 1 ? scene.moment : facts && momentAt(facts, step)),
    [scene, facts, step],
  );
  if (!scene || !snapshot || !facts || !moment)
    return { ofRegister: () => null, ofAddress: () => null, card: null };

  const held = [...moment.registers, ...moment.memory];
  const shown = held.find(({ place }) => place.name === pointed?.place);
  const { sources, feeds } = shown ? facts.values[shown.value] : { sources: undefined, feeds: undefined };
  const label = (holding: Holding | undefined, textOf: (meaning: Meaning) => string) => {
    if (!holding) return null;
    const { value, dead, place } = holding;
    const { meaning, born, word } = facts.values[value];
    // After an edit, one run's words meet the other's facts for a moment. Labels of words that are the same stay.
    if (run !== scene.run && wordIn(snapshot, place) !== word) return null;
    const arrival = facts.values[value].stays
      .map((index) => facts.stays[index].from)
      .findLast((from) => from < step);
    const origin = born ?? arrival ?? facts.operation.first - 1;
    const relation =
      value === shown?.value
        ? 'same'
        : sources?.includes(value)
          ? 'source'
          : feeds?.includes(value)
            ? 'feed'
            : undefined;
    const text = dead ? 'dead' : textOf(meaning);
    const fresh = (
      <MeaningLabel
        {...{ text, origin, relation }}
        place={place.name}
        hue={dead ? 'dead' : meaning.hue}
        described={holding === shown}
        onPoint={setPointed}
      />
    );
    if (!shallow(drawn.get(place.name)?.props, fresh.props)) drawn.set(place.name, fresh);
    return drawn.get(place.name);
  };
  const byAddress = new Map(
    moment.memory.map((holding) => [holding.place.kind === 'register' ? -1 : holding.place.address, holding]),
  );
  return {
    ofRegister: (register, room) =>
      label(
        moment.registers.find(({ place }) => place.kind === 'register' && place.register === register),
        (meaning) => wordingThatFits(meaning, room),
      ),
    ofAddress: (address) => {
      const holding = byAddress.get(address);
      // An operand that has been read for the last time is still the caller's.
      return label(
        holding?.place.kind === 'memory' ? { ...holding, dead: false } : holding,
        ({ short }) => short,
      );
    },
    card: shown && pointed && <Card facts={facts} holding={shown} pointed={pointed} />,
  };
}
