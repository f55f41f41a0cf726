"""What keeps people out of anything that is written for others: masks, held-back columns and exclusions."""
