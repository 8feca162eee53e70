"""What every table shows of its people: chat, who is there, clocks, and what the table asks."""
