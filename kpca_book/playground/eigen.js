// The largest eigenvalues of a symmetric matrix, and their eigenvectors. Reflections make the
// matrix tridiagonal, bisection finds each eigenvalue, and inverse iteration finds its vector.

export function dot(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

function addMultiple(target, factor, source) {
  for (let i = 0; i < source.length; i++) target[i] += factor * source[i];
}

function normalize(v) {
  const length = Math.sqrt(dot(v, v));
  return v.map((entry) => (length > 0 ? entry / length : 0));
}

// Householder's method, on the lower triangle. Mirror k clears row k, up to its last two entries.
function tridiagonalize(A) {
  const n = A.length;
  const beside = new Float64Array(n); // beside[k] joins the rows k - 1 and k
  const mirrors = [];
  for (let k = n - 1; k > 0; k--) {
    let w = A[k].slice(0, k);
    beside[k] = Math.sqrt(dot(w, w)) * (w[k - 1] > 0 ? -1 : 1);
    w[k - 1] -= beside[k];
    w = normalize(w);
    const p = new Float64Array(k); // 2Aw
    for (let i = 0; i < k; i++) {
      const row = A[i];
      const wi = 2 * w[i];
      let sum = 0;
      for (let l = 0; l < i; l++) {
        sum += row[l] * w[l];
        p[l] += row[l] * wi;
      }
      p[i] += 2 * sum + row[i] * wi;
    }
    addMultiple(p, -dot(w, p), w);
    for (let i = 0; i < k; i++) {
      const row = A[i];
      const wi = w[i];
      const pi = p[i];
      for (let l = 0; l <= i; l++) row[l] -= wi * p[l] + pi * w[l];
    }
    mirrors.unshift(w);
  }
  return { diagonal: A.map((row, i) => row[i]), beside, mirrors };
}

// As many eigenvalues lie above x as T - xI has positive pivots.
function countAbove({ diagonal, beside }, x) {
  let count = 0;
  let pivot = 1;
  for (let i = 0; i < diagonal.length; i++) {
    pivot = diagonal[i] - x - beside[i] ** 2 / pivot || -Number.EPSILON;
    if (pivot > 0) count++;
  }
  return count;
}

function bisect(T, j, bound) {
  let [low, high] = [-bound, bound];
  for (let step = 0; step < 60; step++) {
    const middle = (low + high) / 2;
    if (countAbove(T, middle) > j) low = middle;
    else high = middle;
  }
  return high;
}

// Solves (T - shift I) x = b, by elimination with row exchanges.
function solveShifted({ diagonal, beside }, shift, b) {
  const n = b.length;
  const rows = []; // three entries from the diagonal on, and the right side
  let waiting = [diagonal[0] - shift, beside[1] ?? 0, 0, b[0]];
  for (let i = 1; i < n; i++) {
    const next = [beside[i], diagonal[i] - shift, beside[i + 1] ?? 0, b[i]];
    const [top, other] = Math.abs(next[0]) > Math.abs(waiting[0]) ? [next, waiting] : [waiting, next];
    const factor = other[0] / top[0] || 0;
    rows.push(top);
    waiting = [other[1] - factor * top[1], other[2] - factor * top[2], 0, other[3] - factor * top[3]];
  }
  rows.push(waiting);
  const x = new Float64Array(n + 2);
  for (let i = n - 1; i >= 0; i--) {
    const [first, second, third, right] = rows[i];
    x[i] = (right - second * x[i + 1] - third * x[i + 2]) / first;
  }
  return x.slice(0, n);
}

// How many eigenvalues lie below -floor, and up to `count` of them, the lowest first.
export function negativeEigenvalues(matrix, count, floor) {
  const T = tridiagonalize(matrix.map((row) => row.map((entry) => -entry)));
  const total = countAbove(T, floor);
  const lowest = Array.from({ length: Math.min(count, total) }, (_, j) => -bisect(T, j, 4 * matrix.length));
  return { total, lowest };
}

// Up to `count` pairs with eigenvalues above `floor`, for a list of rows with entries up to 4.
export function largestEigenpairs(matrix, count, floor) {
  const T = tridiagonalize(matrix.map((row) => row.slice()));
  const values = [];
  const vectors = [];
  for (let j = 0; j < Math.min(count, matrix.length); j++) {
    const value = bisect(T, j, 4 * matrix.length);
    if (value <= floor) break;
    let v = Float64Array.from(matrix, (_, i) => Math.sin((i + 1) * (i + j + 2)));
    for (let step = 0; step < 4; step++) {
      // A shift just beside the eigenvalue magnifies tied eigenvectors alike, so none is lost.
      v = solveShifted(T, value + 1e-13 * (values[0] ?? value), v);
      for (const earlier of vectors) addMultiple(v, -dot(earlier, v), earlier);
      v = normalize(v);
    }
    values.push(value);
    vectors.push(v);
  }
  for (const v of vectors) {
    for (const w of T.mirrors) addMultiple(v, -2 * dot(w, v), w);
  }
  return { values, vectors };
}
