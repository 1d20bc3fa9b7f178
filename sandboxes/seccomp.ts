import { SandboxError } from './sandbox.js';

/** System calls that fail with EPERM in a jail, with their numbers on x86-64 and arm64. */
const DENIED = {
  // The network, even the jail's own loopback.
  socket: { x64: 41, arm64: 198 },
  // Reaching into another process, such as the runner.
  ptrace: { x64: 101, arm64: 117 },
  process_vm_readv: { x64: 310, arm64: 270 },
  process_vm_writev: { x64: 311, arm64: 271 },
  pidfd_getfd: { x64: 438, arm64: 438 },
  // Large parts of the kernel that no exercise needs.
  mount: { x64: 165, arm64: 40 },
  unshare: { x64: 272, arm64: 97 },
  setns: { x64: 308, arm64: 268 },
  bpf: { x64: 321, arm64: 280 },
  io_uring_setup: { x64: 425, arm64: 425 },
  perf_event_open: { x64: 298, arm64: 241 },
  userfaultfd: { x64: 323, arm64: 282 },
  // Memory that escapes the address-space limit, or outlives the test that made it.
  memfd_create: { x64: 319, arm64: 279 },
  memfd_secret: { x64: 447, arm64: 447 },
  shmget: { x64: 29, arm64: 194 },
  msgget: { x64: 68, arm64: 186 },
  semget: { x64: 64, arm64: 190 },
  mq_open: { x64: 240, arm64: 180 },
  keyctl: { x64: 250, arm64: 219 },
  add_key: { x64: 248, arm64: 217 },
  request_key: { x64: 249, arm64: 218 },
};

// From linux/audit.h, linux/filter.h and linux/seccomp.h.
const AUDIT_ARCH = { x64: 0xc000003e, arm64: 0xc00000b7 };
const X32_SYSCALL_BIT = 0x40000000;
const [LOAD, JUMP_IF_EQUAL, JUMP_IF_AT_LEAST, RETURN] = [0x20, 0x15, 0x35, 0x06];
const [NUMBER_OFFSET, ARCH_OFFSET] = [0, 4];
const [KILL_PROCESS, FAIL_WITH_EPERM, ALLOW] = [0x80000000, 0x00050001, 0x7fff0000];

function instruction(code: number, operand: number, skipIfTrue = 0, skipIfFalse = 0): Buffer {
  const bytes = Buffer.alloc(8);
  bytes.writeUInt16LE(code, 0);
  bytes.writeUInt8(skipIfTrue, 2);
  bytes.writeUInt8(skipIfFalse, 3);
  bytes.writeUInt32LE(operand, 4);
  return bytes;
}

/** The classic BPF program that `bwrap --seccomp` reads. */
export function seccompFilter(arch: string = process.arch): Buffer {
  if (arch !== 'x64' && arch !== 'arm64') {
    throw new SandboxError(`Rung's sandbox supports x86-64 and arm64, and this machine is ${arch}.`);
  }
  return Buffer.concat([
    // Another ABI numbers its calls differently, and would walk past the list.
    instruction(LOAD, ARCH_OFFSET),
    instruction(JUMP_IF_EQUAL, AUDIT_ARCH[arch], 1, 0),
    instruction(RETURN, KILL_PROCESS),
    instruction(LOAD, NUMBER_OFFSET),
    instruction(JUMP_IF_AT_LEAST, X32_SYSCALL_BIT, 0, 1),
    instruction(RETURN, KILL_PROCESS),
    ...Object.values(DENIED).flatMap((numbers) => [
      instruction(JUMP_IF_EQUAL, numbers[arch], 0, 1),
      instruction(RETURN, FAIL_WITH_EPERM),
    ]),
    instruction(RETURN, ALLOW),
  ]);
}
