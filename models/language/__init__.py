"""The modelling language: what a user can state about a model, and how it is recorded."""
