import shared from '../shared/Picture.module.css';
import { Label } from '../shared/Picture.tsx';
import { cardSize, WIDE } from './PointCard.tsx';

export const HEADING = 20;

/** Over the cards of the points before a step, on the left, and after it, on the right. */
export function SideHeadings({ before, after, width }: { before: string; after: string; width: number }) {
  const isWide = width >= WIDE;
  return (
    <>
      <Label x={1} y={9} size={12} anchor="start" className={shared.muted}>
        {before}
      </Label>
      <Label
        x={width - 1 - (isWide ? cardSize(width).width : 0)}
        y={9}
        size={12}
        anchor={isWide ? 'start' : 'end'}
        className={shared.muted}
      >
        {after}
      </Label>
    </>
  );
}
