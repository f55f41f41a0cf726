"""Word lists of several varieties: which words are cognates, and which a listener would understand."""
