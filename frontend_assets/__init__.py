"""JavaScript, CSS and templates. Nothing loads from a CDN."""
