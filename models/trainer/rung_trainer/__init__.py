"""Trains Rung's models. It is given numbers only: all reading of programs happens before it starts."""
