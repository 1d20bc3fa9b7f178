"""The correct-code model and the edit-operation predictor."""
