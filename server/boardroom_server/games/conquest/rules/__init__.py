"""What each intent leads to, a module for each phase. `flow` is the way in."""
