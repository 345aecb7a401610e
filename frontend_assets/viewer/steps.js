// The list of a plan's steps. It follows the viewer's clock, and a click plays that step.

import { make } from "../dom.js";
import { clockNamed } from "./clock.js";

function badge({ text, colour, detail }) {
  const element = Object.assign(make("span", "ft-badge", text), { title: detail });
  element.style.setProperty("--colour", `var(--ft-${colour})`);
  return element;
}

function row({ number, text, reason, span, marks }, clock) {
  const words = make("span", "", make("span", "ft-step-text", text, ...marks.map(badge)), make("small", "", reason));
  const element = make("button", "ft-step", make("span", "ft-number", number), words);
  return Object.assign(element, { span, onclick: () => clock.playSpan(...span) });
}

// Scrolls the list alone, never the page.
function reveal(element, list) {
  const [inner, outer] = [element.getBoundingClientRect(), list.getBoundingClientRect()];
  list.scrollTop += Math.min(0, inner.top - outer.top - 32) + Math.max(0, inner.bottom - outer.bottom + 32);
}

export default function (element) {
  element.className = "ft-steps";
  let clock;
  let rows = [];
  let current;
  let reached = null;
  // The list ends with the window, so the step being played is never below it.
  const sizing = new ResizeObserver(() => {
    const scrolled = element.closest('[data-testid="stMain"]').scrollTop;
    element.style.setProperty("--above", `${element.getBoundingClientRect().top + scrolled}px`);
  });
  sizing.observe(element.closest('[data-testid="stColumn"] > *'));

  function follow({ time }) {
    const now = rows.findLast(({ span }) => span[0] < time);
    if (now === current) return;
    current?.removeAttribute("aria-current");
    now?.setAttribute("aria-current", "step");
    if (now) reveal(now, element);
    current = now;
  }

  return {
    draw(data) {
      clock?.forget(follow);
      clock = clockNamed(data.clock);
      const groups = data.sections.map(({ title, lines }) => [title, lines.map((line) => row(line, clock))]);
      rows = groups.flatMap(([, lines]) => lines);
      element.replaceChildren(...groups.map(([title, lines]) => make("section", "", make("header", "", title), ...lines)));
      clock.listen(follow);
      follow(clock);
      if (data.reached !== null && data.reached !== reached) clock.catchUp(data.reached);
      reached = data.reached;
    },
    dispose() {
      sizing.disconnect();
      clock?.forget(follow);
    },
  };
}
