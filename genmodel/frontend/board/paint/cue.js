/** The first-use hint. It is hidden permanently once the user interacts with this scene. */
/** @import { Board } from "../board.js" */
import { findElement, setText } from "../../common/dom.js";

/** @param {Board} board */
export function renderCue({ root, frame, viewport, plot, isFirstUse }) {
  const cue = findElement(root, ".gm-cue", HTMLElement);
  const position = frame?.cue ? viewport.toScreen(frame.cue.at) : null;
  root.classList.toggle("gm-is-new", isFirstUse);
  cue.hidden = !isFirstUse || !position || !viewport.containsPosition(position);
  if (cue.hidden || !position) return;
  setText(findElement(cue, "span", HTMLElement), frame?.cue?.text ?? "");
  cue.style.translate = `${position[0] * plot.zoom}px ${position[1] * plot.zoom}px`;
  cue.classList.toggle("gm-align-left", position[0] > 0.6 * plot.size.width);
}
