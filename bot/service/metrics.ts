/** What Prometheus is told. No label names a course, a student or a problem. */
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { RequestReport, Tutor } from '../../core/tutor/index.js';

/** They include the two times that Rung aims to stay under: 3 s to the mask and 20 s to the hint. */
const BUCKET_SECONDS = [0.25, 0.5, 1, 2, 3, 5, 10, 20, 30, 60, 120, 300];

export interface Metrics {
  registry: Registry;
  countRequest(report: RequestReport): void;
  countFault(): void;
  /** Adds the gauges, which are read at each scrape. */
  watch(tutor: Tutor, isHealthy: () => boolean): void;
}

export function createMetrics(): Metrics {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  const timer = (name: string, help: string) => new Histogram({ name, help, buckets: BUCKET_SECONDS, registers });
  const toMask = timer('rung_mask_seconds', 'From accepting code to showing its test results.');
  const toHint = timer('rung_hint_seconds', 'From accepting code to delivering its hint.');
  const faults = new Counter({ name: 'rung_faults_total', help: "Faults of Rung's own.", registers });
  const requests = new Counter({
    name: 'rung_requests_total',
    help: 'Requests that have ended.',
    labelNames: ['platform', 'kind', 'result'],
    registers,
  });

  function gauge(name: string, help: string, read: () => number): void {
    const each: Gauge = new Gauge({ name, help, registers, collect: () => each.set(read()) });
  }

  return {
    registry,
    countRequest({ platform, kind, result, maskSeconds, seconds }) {
      requests.inc({ platform, kind, result });
      if (maskSeconds === null) return;
      toMask.observe(maskSeconds);
      toHint.observe(seconds);
    },
    countFault: () => faults.inc(),
    watch({ queue, analyst }, isHealthy) {
      gauge('rung_healthy', '1 while /healthz answers 200.', () => Number(isHealthy()));
      gauge('rung_requests_in_hand', 'Requests accepted and not yet answered.', () => queue.size());
      gauge('rung_jobs_grading', 'Programs being tested.', () => analyst.load().grading);
      gauge('rung_jobs_searching', 'Searches running.', () => analyst.load().searching);
      gauge('rung_jobs_waiting', 'Jobs that have not started.', () => analyst.load().waiting);
      gauge('rung_workers', 'Workers on other machines.', () => analyst.health().workers);
    },
  };
}
