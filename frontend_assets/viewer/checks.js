// A plan's constraints, each with why it holds and buttons that play the steps that show it.

import { icon, make } from "../dom.js";
import { clockNamed } from "./clock.js";

function row({ check: { label, standing, holds, evidence, lines }, spans }, clock) {
  const steps = lines.map((line, index) =>
    Object.assign(make("button", "ft-number", line + 1), {
      ariaLabel: `Play step ${line + 1}`,
      onclick: () => clock.playSpan(...spans[index]),
    }),
  );
  const title = make("span", "", label, ...(standing ? [make("span", "ft-badge", "standing rule")] : []));
  const grounds = make("small", "", evidence, ...(steps.length ? [" See ", ...steps] : []));
  const element = make("div", "ft-check", icon(holds ? "verified_user" : "gpp_bad"), make("span", "", title, grounds));
  element.dataset.holds = holds;
  return element;
}

export default (element) => ({
  draw: ({ checks, clock }) => element.replaceChildren(...checks.map((check) => row(check, clockNamed(clock)))),
  dispose() {},
});
