/** Groups edits by their embeddings. */
import { kmeans } from 'ml-kmeans';
import { PCA } from 'ml-pca';
import { apart, type Vector } from '../../../models/embedding/vectors.js';

export interface Placement {
  cluster: number;
  /** From its cluster's centre. */
  distance: number;
  /** The first two principal components. */
  x: number;
  y: number;
}

/** As many as a reader will go through. */
const MAX_DEFAULT_CLUSTERS = 20;
const SEED = 1;

/** An embedding's length is mostly the edit's size, and its direction the edit's kind. */
function directions(embeddings: readonly Vector[]): number[][] {
  return embeddings.map((embedding) => {
    const length = Math.hypot(...embedding) || 1;
    return Array.from(embedding, (value) => value / length);
  });
}

export function defaultClusterCount(edits: number): number {
  return Math.min(MAX_DEFAULT_CLUSTERS, Math.ceil(Math.sqrt(edits / 2)));
}

/** The same embeddings give the same places. There are fewer clusters than asked for if there are fewer embeddings. */
export function place(embeddings: readonly Vector[], clusters: number): Placement[] {
  const points = directions(embeddings);
  const distinct = new Set(points.map(String)).size;
  if (distinct < 2) return points.map(() => ({ cluster: 0, distance: 0, x: 0, y: 0 }));
  const found = kmeans(points, Math.min(clusters, distinct), { seed: SEED });
  const plane = new PCA(points, { method: 'covarianceMatrix' }).predict(points, { nComponents: 2 });
  return found.clusters.map((cluster, i) => ({
    cluster,
    distance: apart(points[i] as number[], found.centroids[cluster] as number[]),
    x: plane.get(i, 0),
    y: plane.get(i, 1),
  }));
}
