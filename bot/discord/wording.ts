// What only the Discord bot has to say.
export const UNKNOWN_CHANNEL = 'I cannot tell which channel this is. Ask me in a channel of the course server.';
export const DMS_CLOSED = 'I could not send you a direct message. Press the button, and only you will see my answer.';
export const SHOW_PRIVATELY = 'Show my answer';
export const NO_SHARED_COURSE = "I could not find you in any of my courses. Join your course's server, then ask again.";

export const ROLE_MENTIONED =
  'You mentioned my role, so Discord hid your message from me. Mention me, the app, instead. Or right-click your message and choose Apps, then Get a hint.';

export function cannotPost(cause: string): string {
  return `I cannot post in the staff channel (${cause}). Let me view it, send messages and attach files there. To add me to a private thread, mention me in it. Then type /rung-staff calls here again.`;
}

export function whichCourse(names: readonly string[]): string {
  return `You are in several of my courses: ${names.join(', ')}. Send that again with the course's name first.`;
}
