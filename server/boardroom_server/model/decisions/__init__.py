"""What each request comes to: pure functions from a table's state to new facts, or to a `Refusal`."""
