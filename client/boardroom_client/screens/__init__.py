"""The screens. Each lays out, draws, and turns input into requests; none holds a rule."""
