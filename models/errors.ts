/** A model cannot be used. Hints go on without it. The message names the cause and the remedy. */
export class ModelError extends Error {
  override name = 'ModelError';
}

/** The trainer could not be set up, or failed. The models in use are as they were. */
export class TrainingError extends Error {
  override name = 'TrainingError';
}
