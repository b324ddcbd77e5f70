import { ViewPlugin } from '@codemirror/view';

/** The list of problems opens under the editor as one types, and would otherwise cover the line being typed. */
export const keepsCursorInSight = ViewPlugin.define((view) => {
  const { scrollDOM } = view;
  let height = 0;
  const observer = new ResizeObserver(() => {
    const before = height;
    height = scrollDOM.clientHeight;
    if (!view.hasFocus || height >= before) return;
    const { bottom } = view.lineBlockAt(view.state.selection.main.head);
    const depth = view.documentPadding.top + bottom - scrollDOM.scrollTop;
    if (height < depth && depth <= before + view.defaultLineHeight) scrollDOM.scrollTop += depth - height;
  });
  observer.observe(scrollDOM);
  return { destroy: () => observer.disconnect() };
});
