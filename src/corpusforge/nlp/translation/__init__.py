"""Learn from pairs of texts to translate between close varieties, or to normalise spelling."""
