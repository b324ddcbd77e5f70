import { lazy, Suspense, useCallback } from 'react';
import type { Facts, Products } from '../../../emulator/analysis/facts/types.ts';
import { useSession } from '../../session/context.ts';
import { Button } from '../../ui/Button.tsx';
import type { LegendItem } from '../../ui/Figure.tsx';
import { Elsewhere } from '../shared/Elsewhere.tsx';
import { type DrawingProps, SceneFigure } from '../shared/SceneFigure.tsx';
import type { Scene } from '../shared/scene.ts';
import { ColumnFoot, FOOT_HEIGHT } from './ColumnFoot.tsx';
import { mayBeDense, otherPick } from './grid.ts';
import { ALL_LAYERS, type Layer } from './layers.ts';
import { type Operand, Rhombus } from './Rhombus.tsx';
import { COUNT_LINE, countedKinds, countWidth } from './transferCounts.ts';
import { useHiddenLayers } from './useHiddenLayers.ts';
import { useServedMultiplication } from './useServedMultiplication.ts';

// The home page shows neither, and has to be quick to load.
const Traffic = lazy(() => import('./Traffic.tsx'));
const LayerSwitches = lazy(() => import('./LayerSwitches.tsx'));

/** From this width the counts fit in the rhombus's empty corner. */
const CORNER_WIDTH = 520;

function Drawing({ scene, room, onPick, layers }: DrawingProps & { layers: readonly Layer[] }) {
  const hasTraffic = layers.includes('memory');
  const { facts, now, current, moment } = scene;
  const products = facts.products as Products;
  const inCorner = room.width >= CORNER_WIDTH;
  const perLine = inCorner ? 1 : Math.max(1, Math.floor(room.width / countWidth(facts)));
  const countLines = inCorner || !hasTraffic ? 0 : Math.ceil(countedKinds(facts).length / perLine);
  const countsHeight = countLines && countLines * COUNT_LINE + 6;
  // Pushed into a square, the columns do not stand over their numbers.
  const footer = useCallback(
    (squared: boolean) => (squared ? 4 : FOOT_HEIGHT) + countsHeight,
    [countsHeight],
  );
  const registerOf = (operand: Operand, index: number) => {
    const limb = facts.inputs.find(({ name }) => name === products[operand].name)?.limbs[index];
    const isNeeded = (dead: boolean) => !dead || (limb !== undefined && current?.reads.includes(limb.value));
    return moment.registers.find(({ value, dead }) => value === limb?.value && isNeeded(dead))?.place.name;
  };
  const lit =
    current?.product ?? products.list.findIndex(({ steps }) => steps[0] <= now && now <= Math.max(...steps));
  return (
    <Rhombus
      products={products}
      room={room}
      done={moment.productsDone}
      current={lit < 0 ? undefined : lit}
      layers={layers}
      registerOf={layers.includes('registers') ? registerOf : undefined}
      footer={footer}
      onPick={({ product }) => product && onPick(product.steps[0])}
      onPickOther={(pick) => onPick(otherPick(pick))}
    >
      {(grid) => (
        <>
          {!grid.squared && <ColumnFoot scene={scene} grid={grid} showsWords={layers.includes('carries')} />}
          {hasTraffic && (
            <Suspense>
              <Traffic
                {...{ facts, products, grid, now, perLine }}
                countsAt={inCorner ? 9 : grid.height - countsHeight + 13}
              />
            </Suspense>
          )}
        </>
      )}
    </Rhombus>
  );
}

const pill = { x: 0.75, y: 2.5, width: 12.5, height: 9, rx: 3.5, fill: 'none', stroke: 'currentColor' };

function legendOf({ products }: Facts, layers: readonly Layer[]): LegendItem[] {
  const hasCarries = layers.includes('carries');
  const { list, missing, replaced } = products as Products;
  const mnemonics = (accumulates: boolean) =>
    [...new Set(list.filter((each) => each.accumulates === accumulates).map((each) => each.mnemonic))].join(
      ', ',
    );
  const [fresh, adding] = [mnemonics(false), mnemonics(true)];
  // A plain rhombus with few layers leaves room to say what tells the two apart.
  const explains =
    layers.length < 3 && adding === 'umaal' && !list.some(({ doubled, addsZero }) => doubled || addsZero);
  const items: (LegendItem | false | '')[] = [
    hasCarries &&
      fresh &&
      adding && {
        label: explains ? `${fresh} adds nothing` : fresh,
        mark: <rect {...pill} rx={1} strokeWidth={1.75} />,
      },
    {
      label: !hasCarries ? 'product to come' : explains ? 'umaal adds two words' : adding || fresh,
      hue: 'muted',
      mark: <rect {...pill} />,
    },
    { label: 'done', hue: 'result', mark: <rect {...pill} fill="var(--result-soft)" /> },
    list.some(({ doubled }) => doubled) && {
      label: 'doubled',
      hue: 'muted',
      mark: (
        <>
          <rect {...pill} width={10} x={3} y={4} />
          <rect {...pill} width={10} y={1.5} fill="var(--surface)" />
        </>
      ),
    },
    hasCarries &&
      list.some(({ addsZero }) => addsZero) && {
        label: 'adds 0',
        mark: <path d="M7,3v8M3.500,5l7,4M3.500,9l7,-4" stroke="currentColor" />,
      },
    replaced.length > 0 && {
      label: 'not needed',
      hue: 'muted',
      mark: <circle cx={7} cy={7} r={1.5} fill="currentColor" />,
    },
    missing.length > 0 && {
      label: 'missing',
      hue: 'stall',
      mark: <rect {...pill} strokeDasharray="3 2" strokeWidth={1.5} />,
    },
    list.some(({ repeats }) => repeats) && {
      label: 'repeated',
      hue: 'stall',
      mark: <rect {...pill} strokeWidth={1.5} />,
    },
    layers.includes('order') &&
      !mayBeDense(products as Products) && {
        label: 'order',
        hue: 'result',
        mark: <path d="M1,10h5l4,-6h3" fill="none" stroke="currentColor" strokeWidth={2} />,
      },
    layers.includes('registers') && { label: 'in register', hue: 'a' },
    hasCarries && {
      label: 'waiting',
      hue: 'carry',
      mark: <circle cx={7} cy={7} r={2.5} fill="currentColor" />,
    },
    hasCarries && { label: 'final', hue: 'result' },
  ];
  return items.filter((item) => typeof item === 'object');
}

function opening({ products }: Facts, layers: readonly Layer[]): string {
  const { a, b, list } = products as Products;
  const order = mayBeDense(products as Products)
    ? `, and the ${list.length} cells turn green as the code computes them`
    : `, and the numbers 1 to ${list.length} give the order in which the code computes them`;
  return `Each cell is a product ${a.name}ᵢ·${b.name}ⱼ, in row i and column i + j${layers.includes('order') ? order : ''}.`;
}

function NoProducts({ scene: { facts, run } }: { scene: Scene }) {
  const session = useSession();
  const { end } = facts.operation;
  const goOn = () =>
    session.moveTo(async (remote) => ((await remote.ask('facts', 'nextProduct', [end])) ?? Infinity) + 1);
  return (
    <Elsewhere facts={facts} title="No limb products here" reason={facts.note}>
      {end < run.instructions && !run.contract.spec?.wordwise && (
        <Button onClick={goOn}>Go to the next multiplication</Button>
      )}
    </Elsewhere>
  );
}

interface ProductsViewProps {
  /** Those that the reader has met. Each has a switch, if there are several. */
  layers?: readonly Layer[];
}

export default function ProductsView({ layers: offered = ALL_LAYERS }: ProductsViewProps) {
  const [hidden, setHidden] = useHiddenLayers();
  const layers = offered.filter((layer) => !hidden.includes(layer));
  const toggle = (layer: Layer) =>
    setHidden(hidden.includes(layer) ? hidden.filter((each) => each !== layer) : [...hidden, layer]);
  const served = useServedMultiplication();
  return (
    <SceneFigure
      name="Products"
      hasSetUp
      instead={served === 'awaited' ? undefined : served}
      legend={(facts) => legendOf(facts, layers)}
      opening={(facts) => opening(facts, layers)}
      controls={
        offered.length > 1 && (
          <Suspense>
            <LayerSwitches offered={offered} shown={layers} onToggle={toggle} />
          </Suspense>
        )
      }
      excuse={(scene) =>
        !scene.facts.products?.list.length && (served === 'awaited' ? <span /> : <NoProducts scene={scene} />)
      }
    >
      {(props) => <Drawing {...props} layers={layers} />}
    </SceneFigure>
  );
}
