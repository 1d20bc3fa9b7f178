const HEADER_BYTES = 4;

/** A payload behind its length, as four big-endian bytes. */
export function frame(payload: Buffer | string): Buffer {
  const body = typeof payload === 'string' ? Buffer.from(payload) : payload;
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt32BE(body.length);
  return Buffer.concat([header, body]);
}

/** A function from each chunk of a stream to the payloads that it completes, or null once a length is over the cap. */
export function createFrameReader(maxBytes: number): (chunk: Buffer) => Buffer[] | null {
  let chunks: Buffer[] = [];
  let held = 0;
  let needed = HEADER_BYTES;
  return (chunk) => {
    chunks.push(chunk);
    held += chunk.length;
    const payloads: Buffer[] = [];
    if (held < needed) return payloads;

    let rest = Buffer.concat(chunks);
    while (rest.length >= HEADER_BYTES) {
      const length = rest.readUInt32BE();
      if (length > maxBytes) return null;
      needed = HEADER_BYTES + length;
      if (rest.length < needed) break;
      payloads.push(rest.subarray(HEADER_BYTES, needed));
      rest = rest.subarray(needed);
      needed = HEADER_BYTES;
    }
    chunks = [rest];
    held = rest.length;
    return payloads;
  };
}
