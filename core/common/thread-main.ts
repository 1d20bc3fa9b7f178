/** Where every thread starts: it answers calls to the exports of one module. */
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { openGpuSessionsWith } from '../../models/onnx.js';
import { sharedSessions } from './inference/client.js';
import { connect } from './rpc.js';
import type { Parent } from './thread.js';

const parent = connect<Parent>(parentPort as MessagePort, await import(workerData.module));
openGpuSessionsWith(sharedSessions(parent.joinInference));
