"""MediaWiki: its markup, its XML dumps and its API."""
