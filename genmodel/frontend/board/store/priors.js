/** The priors of more than two classes. Those that are null share the remaining probability. */

const MIN_PRIOR = 0.01;

/**
 * Set the prior of class `k`, and scale the other explicit priors where necessary, so that the total is 1.
 * @param {(number | null)[]} priors
 * @param {number} k
 * @param {number} value
 * @param {number[]} presentClasses the indices of the classes that have points
 * @returns {(number | null)[]}
 */
export function setClassPrior(priors, k, value, presentClasses) {
  if (!presentClasses.includes(k)) return priors.with(k, value);
  const otherClasses = presentClasses.filter((j) => j !== k);
  const explicitClasses = otherClasses.filter((j) => priors[j] !== null);
  const prior = Math.min(value, 1 - MIN_PRIOR * otherClasses.length);
  // Only the probability above MIN_PRIOR is scaled, so that no prior falls below it.
  const getExcess = (/** @type {number} */ j) => Number(priors[j]) - MIN_PRIOR;
  const totalExcess = explicitClasses.reduce((total, j) => total + getExcess(j), 0);
  const availableExcess = Math.max(0, 1 - prior - MIN_PRIOR * otherClasses.length);
  const hasImplicitPrior = explicitClasses.length < otherClasses.length;
  if (hasImplicitPrior && totalExcess <= availableExcess) return priors.with(k, prior);
  return priors.with(k, prior).map((each, j) => {
    if (!explicitClasses.includes(j)) return each;
    const fraction = totalExcess > 0 ? getExcess(j) / totalExcess : 1 / explicitClasses.length;
    return Number((MIN_PRIOR + fraction * availableExcess).toFixed(6));
  });
}
