"""Fits the evaluation of Conquest's Master by self-play."""
