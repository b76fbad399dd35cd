// Kernel PCA for points {x, y}, in the steps and the names of chapter 6.
import { dot, largestEigenpairs, negativeEigenvalues } from "./eigen.js";

export const COMPONENTS = 8;

export function makeKernel({ kernel, gamma, degree }) {
  return {
    linear: (a, b) => a.x * b.x + a.y * b.y,
    poly: (a, b) => (a.x * b.x + a.y * b.y + 1) ** degree,
    rbf: (a, b) => Math.exp(-gamma * ((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y))),
    laplacian: (a, b) => Math.exp(-gamma * (Math.abs(a.x - b.x) + Math.abs(a.y - b.y))),
  }[kernel];
}

// A row for each of `others`, with its kernel values to the points.
export function compare(kernel, others, points) {
  return others.map((other) => {
    const row = new Float64Array(points.length);
    for (let i = 0; i < row.length; i++) row[i] = kernel(other, points[i]); // 1. compare
    return row;
  });
}

export function largest(values) {
  let top = Number.MIN_VALUE;
  for (let i = 0; i < values.length; i++) top = Math.max(top, Math.abs(values[i]));
  return top;
}

function mean(values) {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i];
  return sum / values.length;
}

// A component keeps the sign of the one that it most resembles in the previous model, so that
// colors do not flicker. Without such a one, its most extreme score is positive.
function chooseSign(u, points, previous) {
  const extreme = (values) => values.reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a), 0);
  const before = points.map((point) => previous?.points.indexOf(point));
  const overlaps = previous?.U.map((old) => dot(u, before.map((i) => old[i] ?? 0)));
  return Math.sign(extreme(overlaps ?? []) || extreme(u));
}

export function fit(points, gram, centered, previous) {
  const columnMeans = gram.map((row) => (centered ? mean(row) : 0));
  const grandMean = mean(columnMeans);
  const size = largest(gram.map(largest));
  const K = gram.map((row, i) =>
    row.map((entry, l) => (entry - columnMeans[i] - columnMeans[l] + grandMean) / size)); // 2. center
  // 3. solve, 4. keep the largest
  const { values, vectors } = largestEigenpairs(K, COMPONENTS, 1e-13 * points.length);
  const mu = values.map((value) => value * size);
  const U = vectors.map((u) => {
    const sign = chooseSign(u, points, previous); // 5. fix the signs
    return u.map((entry) => sign * entry);
  });
  const alpha = U.map((u, j) => u.map((entry) => entry / Math.sqrt(mu[j]))); // 6. unit axes
  const Z = U.map((u, j) => u.map((entry) => entry * Math.sqrt(mu[j])));
  const trace = size * K.reduce((sum, row, i) => sum + row[i], 0);
  return { points, centered, matrix: K, size, columnMeans, trace, mu, U, alpha, Z };
}

// The test of chapter 4, on the Gram matrix and on the matrix that the model has solved.
export function negatives(gram, { matrix, size }) {
  const find = (rows) => {
    const { total, lowest } = negativeEigenvalues(rows, COMPONENTS, 1e-10 * rows.length);
    return { total, lowest: lowest.map((value) => value * size) };
  };
  return { inGram: find(gram.map((row) => row.map((entry) => entry / size))), shown: find(matrix) };
}

// The scores on component j, of any points with these rows of kernel values.
export function transform({ centered, columnMeans, alpha }, j, rows) {
  // Centering α instead of each row of kernel values gives the same sum.
  const shift = centered ? mean(alpha[j]) : 0;
  const weights = alpha[j].map((entry) => entry - shift);
  const offset = dot(columnMeans, weights);
  return rows.map((row) => dot(row, weights) - offset);
}
