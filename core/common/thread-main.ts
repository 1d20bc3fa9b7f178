/** Where every thread starts: it answers calls to the exports of one module. */
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { connect } from './rpc.js';

connect(parentPort as MessagePort, await import(workerData.module));
