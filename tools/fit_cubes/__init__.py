"""Fits the weights of Master's evaluation by self-play."""
