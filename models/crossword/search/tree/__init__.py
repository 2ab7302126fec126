"""Exhaustive searches, compiled. On short lists they answer the CP-SAT models' questions hundreds
of times sooner, and the tests hold them to CP-SAT's answers.
"""
