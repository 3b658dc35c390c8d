/** Encodes one connection's frame requests, each as a delta against the previous request. */
/** @import { Document, Draw, ViewportState } from "../../common/schema.js" */
import { diffPoints } from "./edits.js";

export class FrameRequestEncoder {
  /** @type {Partial<Document>} */
  #sentDoc = {};
  #sentViewportStateJson = "";
  /** After a MovedClass edit, the engine's coordinates may differ from the board's by rounding. */
  #hasRoundingDrift = false;

  /**
   * @param {Document} doc
   * @param {ViewportState} viewportState
   * @returns {Partial<Draw>}
   */
  encodeRequest(doc, viewportState) {
    const sent = /** @type {Record<string, unknown>} */ (this.#sentDoc);
    const changes = Object.fromEntries(Object.entries(doc).filter(([field, value]) => value !== sent[field]));
    let edit = this.#sentDoc.points && changes.points ? diffPoints(this.#sentDoc.points, doc.points) : null;
    this.#hasRoundingDrift ||= edit?.type === "MovedClass";
    if (this.#hasRoundingDrift && !viewportState.is_moving) {
      changes.points = doc.points;
      edit = null;
      this.#hasRoundingDrift = false;
    }
    if (edit) delete changes.points;
    const isSameViewportState = JSON.stringify(viewportState) === this.#sentViewportStateJson;
    this.#sentDoc = doc;
    this.#sentViewportStateJson = JSON.stringify(viewportState);
    return {
      type: "Draw",
      changes,
      edit: edit ?? undefined,
      viewport_state: isSameViewportState ? undefined : viewportState,
    };
  }
}
