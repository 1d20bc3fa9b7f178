/** ONNX Runtime's provider for CUDA, which is too large for npm and so is not in the package. */
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** The installer writes the small second one after the first, which is therefore whole. */
const LIBRARIES = ['libonnxruntime_providers_cuda.so', 'libonnxruntime_providers_shared.so'];
/** NVIDIA's driver makes the first, and WSL the second. */
const DRIVER_FILES = ['/dev/nvidiactl', '/dev/dxg'];

export function runtimeFolder(): string {
  return dirname(createRequire(import.meta.url).resolve('onnxruntime-node/package.json'));
}

export function providerFiles(runtime: string): string[] {
  return LIBRARIES.map((name) => join(runtime, 'bin/napi-v6', process.platform, process.arch, name));
}

export function hasProvider(runtime: string): boolean {
  return providerFiles(runtime).every((path) => existsSync(path));
}

/** Whether CUDA is worth a try. It starts and loads nothing, so a hint can afford to ask. */
export function mayHaveCuda(): boolean {
  return DRIVER_FILES.some((path) => existsSync(path)) && hasProvider(runtimeFolder());
}
