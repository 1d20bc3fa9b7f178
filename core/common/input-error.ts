/** Something that the person at the keyboard can put right. The message names the cause and the remedy. */
export class InputError extends Error {
  override name = 'InputError';
}
