import { type ComponentType, lazy } from 'react';
// Not lazy: nearly every page needs what it has, and one file compresses better than several.
import HomePage from '../pages/home/HomePage.tsx';
import type { PAGES } from './pages.ts';

export interface PageRoute {
  /** A wouter pattern. The page reads its parameters with `useParams`. */
  path: string;
  page: ComponentType;
  /** Its link in the header, in the order of this table. */
  nav?: { label: string; href: string };
  /** `screen` fills the window, and scrolls only in a very low one. `bare` has no header, for embedding. */
  layout?: 'screen' | 'bare';
}

function later(name: keyof typeof PAGES): ComponentType {
  return lazy<ComponentType>(async () => (await import('./pages.ts')).PAGES[name]());
}

// A lesson is often the first page, and should not wait for the list of the others' files.
const LessonPage = lazy(() => import('../pages/learn/LessonPage.tsx'));

// biome-ignore format: one line for each page
export const ROUTES: readonly PageRoute[] = [
  { path: '/', page: HomePage },
  { path: '/learn', page: later('contents'), nav: { label: 'Learn', href: '/learn' } },
  { path: '/learn/:lesson/:section?', page: LessonPage },
  { path: '/reference/:part?/:entry?', page: later('reference') },
  { path: '/teach', page: later('teach') },
  { path: '/exercise/:data?', page: later('sharedExercise') },
  { path: '/embed/*?', page: later('embed'), layout: 'bare' },
  { path: '/lab/*?', page: later('lab'), nav: { label: 'Lab', href: '/lab' } },
  { path: '/routines/:chip?', page: later('routines'), nav: { label: 'Routines', href: '/routines' } },
  { path: '/accuracy', page: later('accuracy'), nav: { label: 'Accuracy', href: '/accuracy' } },
  { path: '/compare/:left?/:right?/:chip?', page: later('compare'), layout: 'screen' },
  { path: '/workbench/*?', page: later('workbench'), nav: { label: 'Workbench', href: '/workbench' }, layout: 'screen' },
];
