"""A later version of the site: one more app, whose last migration fails as FAILURE says."""
