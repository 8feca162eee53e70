"""What a seat is shown, and what it is offered."""
