// One night of Toybox, for any pair of hands: begun, saved, and continued in a new process or page.
// `hands` has click(place), pause(), fight() and rest(). A place is [x, y] in parts of the screen.
import assert from "node:assert/strict";

const entering = (state) => ({ op: "enter", kind: "flow", state });
export const TITLE = entering("title");
export const PAUSED = entering("paused");
// A click may be repeated after it has worked, so none lies where the next screen has something.
export const AT_DESK = { survival: [0.15, 0.44], boy: [0.68, 0.52], save: [0.5, 0.63], continue: [0.27, 0.51], resume: [0.5, 0.29] };

export async function begin(trace, hands, places) {
  await trace.see(TITLE);
  await trace.insist(() => hands.click(places.survival), entering("selection"));
  const { who } = await trace.insist(() => hands.click(places.boy), { type: "RoundStarted" });
  assert.equal(who, "boy");
}

// Gives the last second that the clock showed.
export async function fightAndSave(trace, hands, places) {
  await trace.insist(hands.fight, { type: "CooldownStarted" });
  await hands.rest();
  await trace.see({ type: "ClockChanged", seconds: (seconds) => seconds >= 3 });
  await trace.after(hands.pause, PAUSED);
  await hands.look?.("paused");
  const { seconds } = trace.entries.findLast((entry) => entry.type === "ClockChanged");
  await trace.insist(() => hands.click(places.save), { type: "WuSaved", ok: true });
  return seconds;
}

export async function resume(trace, hands, places, savedSeconds) {
  await trace.see({ type: "TitleReached", can_continue: true });
  await hands.look?.("continue");
  await trace.insist(() => hands.click(places.continue), { type: "ContinueRequested" });
  const { seconds } = await trace.see({ type: "ClockChanged", seconds: (seconds) => seconds !== savedSeconds },
                                      () => hands.click(places.resume));
  assert.equal(seconds, savedSeconds + 1, "the night goes on from where it was saved");
}

// Standing still, until the toys have won.
export async function lose(trace, hands) {
  const { outcome } = await trace.see({ type: "RoundEnded" }, hands.chooseCard);
  assert.equal(outcome, "lost");
  await trace.see(entering("over"));
}
