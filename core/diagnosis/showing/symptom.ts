/** What kind of failure it is. The `tests` rung tells it, so it holds nothing of a hidden test but its verdict. */
export interface Symptom {
  kind: 'wrong' | 'crash' | 'slow';
}
