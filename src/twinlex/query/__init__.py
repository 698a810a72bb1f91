"""From what a user typed to its answer. Every face asks through here."""
