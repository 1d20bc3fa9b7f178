/** The listeners stay on: under npm one Ctrl-C arrives twice, from the terminal and from npm. */
export function untilSignalled(): Promise<null> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => resolve(null));
  });
}
