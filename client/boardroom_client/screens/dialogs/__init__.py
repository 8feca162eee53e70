"""Dialogs that can open over any screen."""
