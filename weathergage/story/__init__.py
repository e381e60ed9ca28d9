"""The story as players know it: recaps, the party's track, and what is posted to Discord."""
