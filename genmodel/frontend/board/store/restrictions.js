/** @import { Document } from "../../common/schema.js" */

/**
 * Return "locked" or "hidden" if the activity restricts `region`, or else null.
 * @param {Document} doc
 * @param {string} region
 */
export function getRestriction({ activity }, region) {
  if (!activity) return null;
  // Loading data replaces the points, so a restriction on "points" also applies to "data".
  if (region === "data") return activity.regions.data ?? activity.regions.points ?? null;
  return activity.regions[region] ?? null;
}
