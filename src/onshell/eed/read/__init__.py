"""From the syntax tree to the meaning of an answer."""
