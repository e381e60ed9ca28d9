"""The admin site, which gathers every app's pages."""
