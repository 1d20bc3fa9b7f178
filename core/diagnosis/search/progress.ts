/** Tells when a search has stopped getting anywhere. */
import type { RepairTask } from './task.js';

export interface Standing {
  /** Of the best candidate. */
  score: number;
  /** Of the best fix. */
  price: number;
}

/** Less than this is a chance gain. */
const LEAST_GAIN: Standing = { score: 0.05, price: 1 };
/** The share of the budget that may go by without one. */
const PATIENCE = 0.3;

export class Progress {
  private best: Standing = { score: 0, price: Number.POSITIVE_INFINITY };
  private gainedAt: number;

  constructor(private readonly task: RepairTask) {
    this.gainedAt = task.work.spent;
  }

  /** To be asked after each stage. */
  hasStalled(now: Standing): boolean {
    const { best, task } = this;
    if (now.score > best.score + LEAST_GAIN.score || now.price < best.price - LEAST_GAIN.price) {
      this.best = now;
      this.gainedAt = task.work.spent;
    }
    return task.work.spent - this.gainedAt > PATIENCE * task.budget;
  }
}
