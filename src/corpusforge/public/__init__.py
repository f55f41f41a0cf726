"""The store as others may see it: masked, and without what is excluded. Nothing leaves it by another way."""
