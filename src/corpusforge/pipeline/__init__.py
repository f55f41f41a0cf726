"""The stages as they work on a store. build.py has their order."""
