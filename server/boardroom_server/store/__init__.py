"""The journal on disk. It stores records and never looks inside them."""
