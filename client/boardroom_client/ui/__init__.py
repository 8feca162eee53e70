"""Drawing and controls that all screens share. Sizes are in points; the canvas turns them into pixels."""
