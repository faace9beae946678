// The button that sends in a crowd of flows, and sends it away again.

import { make, setText } from "../dom";
import { at } from "../lists";
import type { Run } from "../run";
import type { Control } from "./controls";

const SMALLEST_CROWD = 10;
const CROWD_FACTOR = 5;

/** One that can start flows now, and if possible one that has some. */
function hostingGroup({ first: { network }, openSeconds }: Run): number | undefined {
  const open = network.scenario.groups.flatMap((_, group) => {
    const { startTime, stopTime } = at(network.scenario.groups, group).module.parameters;
    return Number(startTime) <= openSeconds && (Number(stopTime) < 0 || openSeconds < Number(stopTime)) ? [group] : [];
  });
  return open.find((group) => network.longFlows(group, openSeconds) > 0) ?? open[0];
}

/** `turn` returns why it cannot be, or nothing. */
export function crowdButton(run: Run, turn: (group: number, flows: number) => string): Control {
  const flows = (group: number): number => run.first.network.longFlows(group, run.openSeconds);
  const size = (group: number): number => Math.max(SMALLEST_CROWD, CROWD_FACTOR * flows(group));
  const button = make("button", { type: "button" });
  const problem = make("p", { className: "problem", role: "alert" });
  button.addEventListener("click", () => {
    const { crowd } = run;
    const group = crowd?.group ?? hostingGroup(run);
    if (group === undefined) return;
    const wanted = crowd?.before ?? flows(group) + size(group);
    run.crowd = crowd ? null : { group, before: flows(group), after: wanted };
    setText(problem, turn(group, wanted));
  });
  return {
    element: make("div", { className: "crowd" }, button, problem),
    refresh() {
      if (run.crowd && run.crowd.after !== flows(run.crowd.group)) run.crowd = null;
      const group = hostingGroup(run);
      button.disabled = !run.crowd && group === undefined;
      const invitation =
        group === undefined ? "No group can take a crowd now" : `Send in a sudden crowd of ${size(group)}`;
      setText(button, run.crowd ? "Send the crowd away" : invitation);
    },
  };
}
