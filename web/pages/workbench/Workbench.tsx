import { useEffect } from 'react';
import { Group, Panel, Separator, usePanelRef } from 'react-resizable-panels';
import { isArmCore } from '../../../emulator/cores.ts';
import { coreOf, useSessionState } from '../../session/context.ts';
import { Transport } from '../../session/Transport.tsx';
import { Segmented } from '../../ui/Field.tsx';
import { usePageTitle } from '../../ui/Page.tsx';
import { useMediaQuery } from '../../ui/useSize.ts';
import { DropZone } from './files/DropZone.tsx';
import { useWorkbench, useWorkbenchState, type WorkbenchState } from './model.ts';
import { Notices } from './Notices.tsx';
import { Shortcuts } from './Shortcuts.tsx';
import { SourcePane } from './SourcePane.tsx';
import { StatePane } from './StatePane.tsx';
import { Toolbar } from './toolbar/Toolbar.tsx';
import { ViewsPane } from './ViewsPane.tsx';
import styles from './Workbench.module.css';

/** In pixels: room for Arm's registers, and for the row more that the other cores' take. */
const STATE_HEIGHTS = [178, 200];

/** Side by side on a wide screen. On an upright tablet the source goes below the picture. */
function SplitPanes({ upright }: { upright: boolean }) {
  const statePanel = usePanelRef();
  const height = STATE_HEIGHTS[isArmCore(useSessionState(coreOf)) ? 0 : 1];
  useEffect(() => {
    // A size that the user has dragged it to stays.
    const present = Math.round(statePanel.current?.getSize().inPixels ?? 0);
    if (present !== height && STATE_HEIGHTS.includes(present)) statePanel.current?.resize(height);
  }, [statePanel, height]);
  const source = (
    <Panel id="source" defaultSize={upright ? '36%' : '48.5%'} minSize={160}>
      <SourcePane />
    </Panel>
  );
  const divider = <Separator className={styles.divider} aria-label="Size of the source" />;
  const pictures = (
    <Panel id="pictures" minSize={240}>
      <Group orientation="vertical">
        <Panel id="views" minSize={100}>
          <ViewsPane />
        </Panel>
        <Separator className={styles.divider} aria-label="Size of the picture" />
        <Panel
          id="state"
          panelRef={statePanel}
          defaultSize={STATE_HEIGHTS[0]}
          minSize={60}
          collapsible
          groupResizeBehavior="preserve-pixel-size"
        >
          <StatePane />
        </Panel>
      </Group>
    </Panel>
  );
  return (
    <Group key={String(upright)} orientation={upright ? 'vertical' : 'horizontal'} className={styles.panes}>
      {upright ? pictures : source}
      {divider}
      {upright ? source : pictures}
    </Group>
  );
}

const PANES = { source: SourcePane, views: ViewsPane, state: StatePane };

type PaneProps = Pick<WorkbenchState, 'pane'>;

function OnePane({ pane }: PaneProps) {
  const Pane = PANES[pane];
  return (
    <div className={styles.panes}>
      <Pane />
    </div>
  );
}

function PaneSwitch({ pane }: PaneProps) {
  const workbench = useWorkbench();
  return (
    <div className={styles.paneSwitch}>
      <Segmented
        label="Pane"
        value={pane}
        options={[
          { value: 'source', label: 'Source' },
          { value: 'views', label: 'Pictures' },
          { value: 'state', label: 'Registers and memory' },
        ]}
        onChange={(chosen) => workbench.store.setState({ pane: chosen })}
      />
    </div>
  );
}

export function Workbench() {
  const name = useWorkbenchState((state) => state.name);
  const phone = useMediaQuery('(max-width: 640px), (max-height: 575px)');
  const upright = useMediaQuery('(max-width: 900px) and (orientation: portrait)');
  const pane = useWorkbenchState((state) => state.pane);
  usePageTitle(name);
  return (
    <div className={styles.workbench} data-pane={phone ? pane : undefined}>
      <h1 className="visually-hidden">Workbench</h1>
      <Toolbar />
      <Notices />
      {phone ? <OnePane pane={pane} /> : <SplitPanes upright={upright} />}
      <div className={styles.foot}>
        {phone && <PaneSwitch pane={pane} />}
        <Transport debugging>
          <Shortcuts />
        </Transport>
      </div>
      <DropZone />
    </div>
  );
}
