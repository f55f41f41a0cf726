"""MediaWiki dumps: reading them, and turning their pages into posts and articles."""
