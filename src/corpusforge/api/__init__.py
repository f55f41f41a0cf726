"""The verbs of the command line as Python functions. `import corpusforge` loads each on first use."""
