import { Signal } from '../model/signal.js';
import type { Studio } from '../studio.js';
import { Choice, button, field, hint } from './controls.js';
import { el, type Child } from './dom.js';

/** One group of controls or readings. */
export interface Section {
  title: string;
  content: Child[];
  /** Brings it up to date. It is called ten times a second while the section shows. */
  refresh?(): void;
}

export interface Tab {
  title: string;
  /** Whether its sections act on `session.selected`. They are hidden while the room has no character. */
  perCharacter?: boolean;
  sections: ((studio: Studio) => Section)[];
}

const REFRESH_MS = 100;

function characterPicker({ session, cameras }: Studio): { element: HTMLElement; refresh(): void } {
  const choice = new Choice((id) => cameras.select(id));
  const refresh = (): void => {
    choice.show(
      session.characters.map(({ id, name }) => ({ id, label: name })),
      session.selected.value,
    );
  };
  return { element: el('div', { class: 'picker' }, field('Character', choice.element)), refresh };
}

/** The tabs beside the scene. */
export class Panel {
  readonly element = el('aside', { id: 'panel', class: 'panel', 'aria-label': 'Controls' });
  readonly open = new Signal(matchMedia('(min-width: 900px)').matches);
  private readonly current = new Signal(0);

  constructor(studio: Studio, tabs: Tab[]) {
    const picker = characterPicker(studio);
    const nobody = hint('This room has no characters. Add one under Scene.');
    const pages = tabs.map((tab, index) => {
      const sections = tab.sections.map((create) => create(studio));
      const element = el(
        'div',
        { role: 'tabpanel', id: `page-${index}`, 'aria-labelledby': `tab-${index}`, tabindex: 0 },
        ...sections.map(({ title, content }) => el('section', { 'aria-label': title }, el('h2', {}, title), ...content)),
      );
      return { sections, element };
    });
    this.element.append(this.tabList(tabs), picker.element, nobody, ...pages.map(({ element }) => element));

    const refresh = (): void => {
      this.element.hidden = !this.open.value;
      if (this.element.hidden || document.hidden) return;
      const { perCharacter = false } = tabs[this.current.value];
      const lacksCharacter = perCharacter && !studio.session.selected.value;
      nobody.hidden = !lacksCharacter;
      picker.element.hidden = !perCharacter || lacksCharacter;
      picker.refresh();
      pages.forEach(({ element, sections }, index) => {
        element.hidden = lacksCharacter || index !== this.current.value;
        if (!element.hidden) for (const section of sections) section.refresh?.();
      });
    };
    this.open.watch(refresh);
    this.current.watch(refresh);
    setInterval(refresh, REFRESH_MS);
  }

  private tabList(tabs: Tab[]): HTMLElement {
    const buttons = tabs.map(({ title }, index) => {
      const attributes = { role: 'tab', id: `tab-${index}`, 'aria-controls': `page-${index}` };
      const tab = button(title, () => this.current.set(index), attributes);
      this.current.watch((current) => {
        tab.ariaSelected = String(current === index);
        tab.tabIndex = current === index ? 0 : -1;
      });
      return tab;
    });
    const list = el('div', { role: 'tablist' }, ...buttons);
    list.addEventListener('keydown', (event) => {
      const at = this.current.value;
      const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
      if (next === undefined) return;
      event.preventDefault();
      this.current.set((next + tabs.length) % tabs.length);
      buttons[this.current.value].focus();
    });
    return list;
  }
}
