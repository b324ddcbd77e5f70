import { acceptCompletion, moveCompletionSelection, selectedCompletion } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentLess, insertTab } from '@codemirror/commands';
import { highlightSelectionMatches, search, searchKeymap } from '@codemirror/search';
import { EditorState, type Extension } from '@codemirror/state';
import { EditorView, highlightSpecialChars, keymap, placeholder, tooltips } from '@codemirror/view';
import type { Session } from '../session/session.ts';
import { cLanguage } from './cLanguage.ts';
import { assemblyCompletion } from './completion.ts';
import { blocks, lineMarks, lineNotes } from './decorations.ts';
import { familyIn } from './family.ts';
import { followsSteps } from './follow.ts';
import { type GutterActions, gutters } from './gutters.ts';
import { instructionHover } from './hover.ts';
import { keepsCursorInSight } from './keepCursor.ts';
import { assemblyLanguage } from './language.ts';
import { theme } from './theme.ts';

const INVITATION = 'Paste assembly here, or drop files or a folder.\nA few bare instructions are enough.';
const UNTIL_ANOTHER_KEY_MS = 2 ** 30;

function completeByTab(view: EditorView): boolean {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

/** Someone who is tabbing through the page passes straight through. Any other key, or a click, makes Tab indent. */
const passThroughByTab = EditorView.domEventHandlers({
  focus: (_, view) => view.setTabFocusMode(UNTIL_ANOTHER_KEY_MS),
  click: (_, view) => view.setTabFocusMode(false),
  // Dropped files become tabs, which is the page's business.
  drop: (event) => Boolean(event.dataTransfer?.files.length),
});

export function editorExtensions(
  session: Session,
  file: string,
  readOnly: boolean,
  isC: boolean,
  actions: GutterActions,
): Extension {
  const runToCursor = ({ state }: EditorView) => {
    session.runTo({ file, line: state.doc.lineAt(state.selection.main.head).number });
    return true;
  };
  return [
    gutters(actions),
    lineMarks.field,
    lineNotes.field,
    blocks.field,
    followsSteps,
    keepsCursorInSight,
    isC
      ? cLanguage
      : [
          instructionHover(session, file),
          assemblyLanguage(familyIn(session.state)),
          assemblyCompletion(session),
        ],
    history(),
    EditorView.lineWrapping,
    highlightSpecialChars(),
    highlightSelectionMatches({ minSelectionLength: 2 }),
    search({ top: true }),
    placeholder(INVITATION),
    // The pane cuts off whatever rises above it.
    tooltips({
      position: 'fixed',
      tooltipSpace: ({ dom }) => ({
        top: dom.getBoundingClientRect().top,
        left: 0,
        right: innerWidth,
        bottom: innerHeight,
      }),
    }),
    passThroughByTab,
    theme,
    EditorState.readOnly.of(readOnly),
    EditorView.contentAttributes.of({ 'aria-label': `Source of ${file}`, tabindex: '0' }),
    keymap.of([
      { key: 'Mod-Enter', run: runToCursor },
      { key: 'Tab', run: (view) => completeByTab(view) || insertTab(view), shift: indentLess },
      ...searchKeymap,
      ...historyKeymap,
      ...defaultKeymap,
    ]),
  ];
}
