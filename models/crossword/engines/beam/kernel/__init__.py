"""The compiled part of the beam search. `chain.run_chain` is its only entry point."""
