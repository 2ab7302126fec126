"""The compiled part of the beam search. It knows numbers alone, and nothing of problems."""
