// The one piece of logic that exists twice: see axes/directions.py and axes/intervals.py.
// Its constants come from there, in the file `start`.
// tests/browser/test_static_explorer.py holds the two within 0.005 of each other.
function dot(a, b) {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += a[at] * b[at];
  return total;
}
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const plus = (a, b, times = 1) => a.map((value, at) => value + times * b[at]);
const scaled = (a, times) => a.map((value) => value * times);
const unit = (a) => scaled(a, 1 / (Math.sqrt(dot(a, a)) || 1));
const mean = (vectors) => scaled(vectors.reduce((a, b) => plus(a, b)), 1 / vectors.length);
const offsetsOf = (pairs) => pairs.map(([a, b]) => unit(plus(a, b, -1)));

// `pairs` are pairs of unit vectors. Gives null if they cancel out.
function directionOf(pairs) {
  const offset = mean(offsetsOf(pairs));
  return dot(offset, offset) > 1e-10 ? unit(offset) : null;
}

const average = (numbers) => sum(numbers) / numbers.length;
const squares = (vector, rows) => sum(rows.map((row) => dot(row, vector) ** 2));

// `_trend`: the least-squares line, with neither intercept nor slope below 0.
function trend(nearness, variances) {
  const x = average(nearness), y = average(variances), centred = nearness.map((value) => value - x);
  const slope = Math.min(Math.max(dot(centred, variances) / dot(centred, centred), 0), y / x);
  return [Math.max(y - slope * x, 0), slope];
}

// `Spread.of_pairs`: the jackknife variance, moderated toward a prior that is fitted to typical words.
function spreadOf(pairs, words, typical, { PRIOR_FREEDOM, LEAST_RELIABILITY }) {
  const offsets = offsetsOf(pairs), offset = mean(offsets), direction = unit(offset), n = pairs.length;
  const whole = offsets.map((x) => scaled(plus(x, offset, -1), 1 / Math.sqrt(n * (n - 1) * dot(offset, offset))));
  const reliability = Math.max(1 - sum(whole.map((e) => dot(e, e))), LEAST_RELIABILITY);
  const errors = whole.map((e) => plus(e, direction, -dot(e, direction)));
  const [level, slope] = trend(typical.map((x) => squares(x, words)), typical.map((x) => squares(x, errors)));
  const freedom = n - 1 + PRIOR_FREEDOM, prior = PRIOR_FREEDOM / freedom;
  const rows = [...errors.map((e) => scaled(e, Math.sqrt(1 - prior))), ...words.map((w) => scaled(w, Math.sqrt(prior * slope)))];
  return { rows, floor: prior * level, freedom, reliability };
}

// `Uncertainty.bounds`: a t interval, with Spearman's correction of each end that points away from zero.
function scoreOf({ direction, spread }, vector, { T_VALUES }) {
  const score = dot(vector, direction);
  if (!spread || spread === WAITING) return { score, low: NaN, high: NaN };
  const margin = T_VALUES[spread.freedom - 1] * Math.sqrt(squares(vector, spread.rows) + spread.floor);
  const reach = 1 / Math.sqrt(spread.reliability), low = score - margin, high = score + margin;
  return { score, low: Math.max(-1, Math.min(low, low * reach)), high: Math.min(1, Math.max(high, high * reach)) };
}

// `reversed_pairs`: the places of the pairs that seem typed the wrong way round.
function reversedPairs(pairs, { AGAINST }) {
  const offsets = offsetsOf(pairs), signs = offsets.map(() => 1);
  while (offsets.length > 1) {
    const turned = offsets.map((x, at) => scaled(x, signs[at])), total = turned.reduce((a, b) => plus(a, b));
    const cosines = turned.map((x) => dot(x, unit(plus(total, x, -1)))), least = Math.min(...cosines);
    if (least >= AGAINST) break;
    signs[cosines.findLastIndex((cosine) => cosine < least + 1e-6)] *= -1; // the first pair wins a tie
  }
  const minority = (sum(signs) || signs[0]) > 0 ? -1 : 1;
  return [...signs.keys()].filter((at) => signs[at] === minority);
}
