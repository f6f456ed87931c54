// The benchmark's mission: 1,000 agents in three levels. The 900 vehicles patrol a grid in squads of
// ten, and errands keep pulling squads away.

import { mission, save } from "../../tests/inspector/command.js";

const SIDE = 64;
const range = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** @param {number} seconds that it runs for */
export function fleetMission(seconds) {
  const rows = range(SIDE, (y) =>
    range(SIDE, (x) => (x % 8 > 5 && y % 8 > 4 ? "@" : ".")).join(""),
  );
  const cells = rows.join("").replaceAll("@", "").length;
  const agents = { fleet: { members: ["wing1..wing9"] } };
  save("fleet.map", `type octile\nheight ${SIDE}\nwidth ${SIDE}\nmap\n${rows.join("\n")}\n`);
  for (let wing = 1; wing <= 9; wing++)
    agents[`wing${wing}`] = { members: [`squad${10 * wing - 9}..squad${10 * wing}`] };
  for (let squad = 1; squad <= 90; squad++) {
    const members = `V${10 * squad - 9}..V${10 * squad}`;
    agents[`squad${squad}`] = {
      members: [members],
      team: { patrol: "1..all", goto: 4 },
      goals: [{ do: "patrol(all)" }],
    };
    agents[members] = { vehicle: { at: (squad * 397) % cells, speed: 0.5 } };
  }
  const script = range(2 * seconds, (errand) => ({
    at: 1 + errand / 2,
    agent: `wing${1 + (errand % 9)}`,
    do: `goto(${(errand * 613) % cells})`,
    priority: 1 + (errand % 3),
  }));
  return mission({ until: seconds, world: { map: "fleet.map" }, agents, script });
}
