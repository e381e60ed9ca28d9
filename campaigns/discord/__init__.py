"""Posting to a campaign's Discord channel, by its webhook."""
